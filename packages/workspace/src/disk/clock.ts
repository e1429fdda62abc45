import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

/** The coarsest file systems count in two seconds. */
const LONGEST_TICK_MS = 2000

/** Waits for the file system's clock to move on, and returns its time. Every earlier change has an earlier one. */
export async function nextTick(folder: string): Promise<number> {
  const file = join(folder, 'clock')
  const read = () => {
    writeFileSync(file, '.')
    return statSync(file).ctimeMs
  }
  const [first, began] = [read(), performance.now()]
  let now = read()
  for (; now === first && performance.now() - began < LONGEST_TICK_MS; now = read()) await sleep(1)
  return now
}
