import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { type Files, type ModelServerOptions, startModelServer, tempFolder } from '@anabranch/testkit'
import { BIN, serveBuilt } from '../harness/built.ts'

const PROBE = new URL('./probe.mjs', import.meta.url).href

/** The built server in a process of its own, with the strict model server in this one. */
export async function setStage(
  files: Files,
  options: ModelServerOptions,
  settings: Record<string, string> = {},
) {
  const model = await startModelServer(options)
  const cwd = tempFolder(files)
  const env = { ANABRANCH_HOME: tempFolder(), ...model.env, ...settings }
  const server = await serveBuilt(cwd, env, ['--import', PROBE])

  return {
    model,
    /** Runs a script through the command, and returns its run. */
    async run(source: string) {
      const args = [BIN, 'script', join(tempFolder({ 'flow.js': source }), 'flow.js'), '--budget', '10000']
      const [status] = await once(
        spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'inherit', 'ignore'] }),
        'exit',
      )
      const [run] = await server.client.call('GET /runs')
      if (status !== 0 || !run) throw new Error(`The script ended with status ${status}.`)
      return run
    },
    probe(): Promise<{ p99Ms: number; worstMs: number; peakBytes: number }> {
      server.child.kill('SIGUSR2')
      return server.nextValue()
    },
    async close() {
      await server.stop()
      await model.close()
    },
  }
}
