import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { createClient } from '@anabranch/client'
import { type Files, type ModelServerOptions, startModelServer, tempFolder } from '@anabranch/testkit'

const BIN = fileURLToPath(new URL('../../../../bin/anabranch.js', import.meta.url))
const PROBE = new URL('./probe.mjs', import.meta.url).href

/** The built server in a process of its own, with the strict model server in this one. */
export async function setStage(
  files: Files,
  options: ModelServerOptions,
  settings: Record<string, string> = {},
) {
  const model = await startModelServer(options)
  const cwd = tempFolder(files)
  const env = { PATH: process.env.PATH, ANABRANCH_HOME: tempFolder(), ...model.env, ...settings }
  const serve = ['--import', PROBE, BIN, 'serve', '--json', '--no-open', '--port', '0']
  const server = spawn(process.execPath, serve, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
  const lines = createInterface(server.stdout)
  const nextValue = async () => JSON.parse((await once(lines, 'line'))[0])
  const client = createClient(await nextValue())

  return {
    model,
    /** Runs a script through the command, and returns its run. */
    async run(source: string) {
      const args = [BIN, 'script', join(tempFolder({ 'flow.js': source }), 'flow.js'), '--budget', '10000']
      const [status] = await once(
        spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'inherit', 'ignore'] }),
        'exit',
      )
      const [run] = await client.call('GET /runs')
      if (status !== 0 || !run) throw new Error(`The script ended with status ${status}.`)
      return run
    },
    probe(): Promise<{ p99Ms: number; worstMs: number; peakBytes: number }> {
      server.kill('SIGUSR2')
      return nextValue()
    },
    async close() {
      server.kill()
      await once(server, 'exit')
      await model.close()
    },
  }
}
