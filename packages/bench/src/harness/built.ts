import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { createClient } from '@anabranch/client'

export const BIN = fileURLToPath(new URL('../../../../bin/anabranch.js', import.meta.url))

/** The built server, in a process of its own. With PROFILE=FOLDER it leaves a CPU profile there. */
export async function serveBuilt(
  cwd: string,
  env: Record<string, string | undefined>,
  nodeFlags: string[] = [],
) {
  const profile = process.env.PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.PROFILE}`] : []
  const args = [...nodeFlags, ...profile, BIN, 'serve', '--json', '--no-open', '--port', '0']
  const child = spawn(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const lines = createInterface(child.stdout)
  const nextValue = async () => JSON.parse((await once(lines, 'line'))[0])
  const address = await nextValue()
  if (address.error) throw new Error(address.error.message)
  return {
    child,
    nextValue,
    client: createClient(address),
    async stop(signal: NodeJS.Signals = 'SIGINT') {
      child.kill(signal)
      await exited
    },
  }
}
