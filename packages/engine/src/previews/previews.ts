import type { ServerResponse } from 'node:http'
import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type Environment,
  isActive,
  type Preview,
  type StartPreview,
  toAnabranchError,
} from '@anabranch/core'
import { environmentOf } from '../branches/state.ts'
import { type Engine, perEngine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { runOf } from '../record/resolve.ts'
import { devCommandOf } from './dev-command.ts'
import { type DevServer, type DevServerPlan, startDevServer } from './dev-server.ts'
import { answerInText, type Origin, type OriginHandlers, openOrigin } from './origin.ts'
import { forwardRequest, forwardUpgrade } from './proxy.ts'

const MAX_PREVIEWS = 12
const UNUSED_MS = 60_000
/** Also gathers a burst of edits into one restart. */
const FOLLOW_MS = 500

/** A branch's address, behind which its dev server comes and goes. */
interface Entry {
  server: DevServer
  readonly origin: Origin
  readonly following: NodeJS.Timeout
  generation: number
  usedAt: number
  /** Requests and WebSockets that are open now. */
  users: number
}

const entriesOf = perEngine((engine) => {
  const entries = new Map<BranchId, Entry>()
  // The workspace ends their commands as it closes.
  engine.closing.addEventListener('abort', () => {
    for (const { following } of entries.values()) clearInterval(following)
  })
  return entries
})

function planFor(engine: Engine, branch: BranchRecord, environment: Environment): DevServerPlan {
  const command = devCommandOf(engine, runOf(engine, branch.run))
  if (!command) {
    throw new AnabranchError('no-dev-command', 'This project has no dev command.', {
      hint: 'Save one, such as `npm run dev -- --port $PORT`.',
    })
  }
  const step = engine.store.steps.get(branch.head)
  checkHasFiles(step)
  return { branch: branch.id, step, command, environment }
}

function launch(engine: Engine, plan: DevServerPlan): DevServer {
  const entries = entriesOf(engine)
  return startDevServer(engine, plan, entries.get(plan.branch)?.server ?? null, () => {
    const entry = entries.get(plan.branch)
    if (entry) entry.generation++
  })
}

/** Most commands touch some ignored file, so those count only at rest, or where an install may mend a failure. */
function isOutdated({ plan, error }: DevServer, next: DevServerPlan, branch: BranchRecord): boolean {
  if (plan.step.tree !== next.step.tree || !isDeepStrictEqual(plan.command, next.command)) return true
  return plan.step.layers !== next.step.layers && (error !== null || !isActive(branch))
}

function follow(engine: Engine, id: BranchId): void {
  const entry = entriesOf(engine).get(id)
  if (!entry) return
  const { server } = entry
  try {
    const branch = engine.store.branches.find(id)
    const unused = entry.users === 0 && Date.now() - entry.usedAt > UNUSED_MS
    const wanted = branch && !branch.hidden && !unused && devCommandOf(engine, runOf(engine, branch.run))
    if (!wanted) return void stopPreview(engine, id)
    const plan = planFor(engine, branch, server.plan.environment)
    if (isOutdated(server, plan, branch)) entry.server = launch(engine, plan)
  } catch (error) {
    server.error = toAnabranchError(error).toJSON()
    void server.stop()
  }
}

function answerMeanwhile(response: ServerResponse, server: DevServer | undefined): void {
  response.setHeader('refresh', '1')
  const text = server?.error ? `${server.error.message}\n\n${server.log()}` : 'The preview is starting.'
  answerInText(response, 503, text)
}

function handlersFor(engine: Engine, branch: BranchId): OriginHandlers {
  function use(connection: NodeJS.EventEmitter): DevServer | undefined {
    const entry = entriesOf(engine).get(branch)
    if (!entry) return undefined
    entry.users++
    connection.once('close', () => {
      entry.users--
      entry.usedAt = Date.now()
    })
    return entry.server
  }
  return {
    async request(request, response) {
      const server = use(response)
      if (server?.connect) await forwardRequest(await server.connect(), request, response)
      else answerMeanwhile(response, server)
    },
    async upgrade(request, socket, head) {
      const server = use(socket)
      if (server?.connect) await forwardUpgrade(await server.connect(), request, socket, head)
      else socket.destroy()
    },
  }
}

const noSandbox = () =>
  new AnabranchError(
    'no-sandbox',
    "There is no sandbox, so the branch's code would run with all your rights.",
    {
      hint: 'To agree, reload the explorer and start it there, or send `withoutSandbox: true`.',
      kind: 'forbidden',
    },
  )

const tooMany = () =>
  new AnabranchError('too-many-previews', `${MAX_PREVIEWS} previews are running already.`, {
    hint: 'Stop one, or wait a minute for those that nobody is looking at.',
    kind: 'conflict',
  })

/** Starts the dev command on a branch's head, or starts it again. From then on it follows the branch. */
export async function startPreview(
  engine: Engine,
  branch: BranchRecord,
  { environment = environmentOf(engine, branch), withoutSandbox }: StartPreview,
): Promise<Preview> {
  if (!engine.workspace.runner.sandboxed && !withoutSandbox) throw noSandbox()
  const plan = planFor(engine, branch, environment)
  const entries = entriesOf(engine)
  // Opened before looking, so that two calls at once cannot both find no entry.
  const origin = await openOrigin(handlersFor(engine, branch.id), engine.closing)
  engine.closing.throwIfAborted()
  const known = entries.get(branch.id)
  if (known || entries.size >= MAX_PREVIEWS) {
    origin.close()
    if (!known) throw tooMany()
    known.server = launch(engine, plan)
  } else {
    const following = setInterval(follow, FOLLOW_MS, engine, branch.id)
    const server = launch(engine, plan)
    entries.set(branch.id, { server, origin, following, generation: 0, usedAt: Date.now(), users: 0 })
  }
  return previewOf(engine, branch.id)
}

/** Asking counts as using it. */
export function previewOf(engine: Engine, branch: BranchId): Preview {
  const entry = entriesOf(engine).get(branch)
  if (!entry) return { branch, status: 'stopped', url: null, step: null, generation: 0, log: '', error: null }
  entry.usedAt = Date.now()
  const { server, origin, generation } = entry
  const { error, connect, plan } = server
  const status = error ? 'failed' : connect ? 'ready' : 'starting'
  return { branch, status, url: origin.url, step: plan.step.id, generation, log: server.log(), error }
}

export async function stopPreview(engine: Engine, branch: BranchId): Promise<Preview> {
  const entry = entriesOf(engine).get(branch)
  entriesOf(engine).delete(branch)
  clearInterval(entry?.following)
  entry?.origin.close()
  await entry?.server.stop()
  return previewOf(engine, branch)
}
