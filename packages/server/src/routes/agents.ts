import type { agentRoutes } from '@anabranch/core/api'
import { resolveRun, viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

const HEARTBEAT_MS = 15_000

export const agentHandlers: Handlers<typeof agentRoutes> = {
  'POST /agents/list': ({ runs, body }) => runs.listAgents(body.environment),
  'POST /runs/:run/branches': async ({ records, scripts, params, body }) =>
    viewBranch(records, await scripts.addRoot(params.run, body)),
  'POST /steps/:step/onboarding': async ({ scripts, records, params, body, signal }) =>
    (await scripts.onboard(params.step, body, signal)).map((branch) => viewBranch(records, branch)),
  // A script that crashes or is killed can stop nothing itself, but its connection does close.
  'POST /runs/:run/lease': ({ records, scripts, params, signal }) => {
    const run = resolveRun(records, params.run)
    let heartbeat: NodeJS.Timeout | undefined
    const cancel = () => clearInterval(heartbeat)
    signal.addEventListener('abort', () => {
      cancel()
      scripts.stop(run.id).catch(console.error)
    })
    const start = (stream: ReadableStreamDefaultController<Uint8Array>) => {
      const beat = () => stream.enqueue(Buffer.from('\n'))
      beat()
      heartbeat = setInterval(beat, HEARTBEAT_MS).unref()
    }
    return { bytes: new ReadableStream({ start, cancel }) }
  },
  'POST /runs/:run/stop-script': ({ scripts, records, params }) =>
    scripts.stop(resolveRun(records, params.run).id),
  'POST /branches/:branch/release': ({ scripts, params }) => scripts.release(params.branch),
}
