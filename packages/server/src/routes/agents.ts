import type { agentRoutes } from '@anabranch/core/api'
import {
  addRoot,
  releaseBranch,
  resolveRun,
  startOnboarding,
  stopScript,
  viewBranch,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

const HEARTBEAT_MS = 15_000

export const agentHandlers: Handlers<typeof agentRoutes> = {
  'POST /runs/:run/branches': async ({ engine, params, body }) =>
    viewBranch(engine, await addRoot(engine, params.run, body)),
  'POST /steps/:step/onboarding': async ({ engine, params, body, signal }) =>
    (await startOnboarding(engine, params.step, body, signal)).map((branch) => viewBranch(engine, branch)),
  // A script that crashes or is killed can stop nothing itself, but its connection does close.
  'POST /runs/:run/lease': ({ engine, params, signal }) => {
    const run = resolveRun(engine, params.run)
    let heartbeat: NodeJS.Timeout | undefined
    const cancel = () => clearInterval(heartbeat)
    signal.addEventListener('abort', () => {
      cancel()
      stopScript(engine, run).catch(console.error)
    })
    const start = (stream: ReadableStreamDefaultController<Uint8Array>) => {
      const beat = () => stream.enqueue(Buffer.from('\n'))
      beat()
      heartbeat = setInterval(beat, HEARTBEAT_MS).unref()
    }
    return { bytes: new ReadableStream({ start, cancel }) }
  },
  'POST /runs/:run/stop-script': async ({ engine, params }) => {
    await stopScript(engine, resolveRun(engine, params.run))
    return { ok: true }
  },
  'POST /branches/:branch/release': ({ engine, params }) => {
    releaseBranch(engine, params.branch)
    return { ok: true }
  },
}
