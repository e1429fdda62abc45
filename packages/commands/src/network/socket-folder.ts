import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { isAlive } from '@anabranch/concurrency'

/** Not the data folder or `$TMPDIR`, since a socket's path must be short. */
const PARENT = '/tmp'

/** A folder for this process's proxy. Those that killed servers left are removed first. */
export async function newSocketFolder(): Promise<string> {
  const left = (await readdir(PARENT)).filter((name) => {
    const pid = /^anabranch-proxy-(\d+)-\w{6}$/.exec(name)?.[1]
    return pid && !isAlive(Number(pid))
  })
  // Another user's cannot be removed, and need not be.
  await Promise.allSettled(left.map((name) => rm(join(PARENT, name), { recursive: true })))
  return mkdtemp(join(PARENT, `anabranch-proxy-${process.pid}-`))
}
