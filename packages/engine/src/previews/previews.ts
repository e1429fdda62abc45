import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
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
import { checkHasFiles, environmentOf, type Kernel, type Records, runOf } from '@anabranch/graph'
import type { Jobs } from '../jobs/jobs.ts'
import { devCommandOf } from './dev-command.ts'
import { type DevServer, type DevServerPlan, startDevServer } from './dev-server.ts'
import { answerInText, type Origin, type OriginHandlers, openOrigin } from './origin.ts'
import { forwardRequest, forwardUpgrade } from './proxy.ts'
import { createSites } from './site.ts'

const MAX_PREVIEWS = 12
const UNUSED_MS = 60_000
/** Also gathers a burst of edits into one restart. */
const FOLLOW_MS = 500

/** A branch's address, behind which its dev server comes and goes. */
interface Entry {
  server: DevServer
  readonly origin: Origin
  generation: number
  usedAt: number
  /** Requests and WebSockets that are open now. */
  users: number
}

export type Previews = ReturnType<typeof createPreviews>

export function createPreviews({ kernel, jobs }: { kernel: Kernel; jobs: Jobs }) {
  const previews = jobs.register<Entry>({ keep: 0 })
  const entryOf = (branch: BranchId) => previews.find(branch)?.state

  const launch = (plan: DevServerPlan) =>
    startDevServer(kernel, plan, entryOf(plan.branch)?.server ?? null, () => {
      const entry = entryOf(plan.branch)
      if (entry) entry.generation++
    })

  function follow(id: BranchId, entry: Entry): void {
    const { server } = entry
    try {
      const branch = kernel.store.branches.find(id)
      const unused = entry.users === 0 && Date.now() - entry.usedAt > UNUSED_MS
      const wanted = branch && !branch.hidden && !unused && devCommandOf(kernel, runOf(kernel, branch.run))
      if (!wanted) return void stop(id)
      const plan = planFor(kernel, branch, server.plan.environment)
      if (isOutdated(server, plan, branch)) entry.server = launch(plan)
    } catch (error) {
      server.error = toAnabranchError(error).toJSON()
      void server.stop()
    }
  }

  /** Starts the dev command on a branch's head, or starts it again. From then on it follows the branch. */
  async function start(
    branch: BranchRecord,
    { environment = environmentOf(kernel, branch), withoutSandbox }: StartPreview,
  ) {
    if (!kernel.workspace.runner.sandboxed && !withoutSandbox) throw noSandbox()
    const plan = planFor(kernel, branch, environment)
    // Opened before looking, so that two calls at once cannot both find no entry.
    const origin = await openOrigin(
      handlersFor(() => entryOf(branch.id)),
      kernel.closing,
    )
    kernel.closing.throwIfAborted()
    const known = entryOf(branch.id)
    if (known || previews.list().length >= MAX_PREVIEWS) {
      origin.close()
      if (!known) throw tooMany()
      known.server = launch(plan)
    } else {
      const entry = { server: launch(plan), origin, generation: 0, usedAt: Date.now(), users: 0 }
      previews.start(branch.id, entry, async (signal) => {
        while (await sleep(FOLLOW_MS, true, { signal }).catch(() => false)) follow(branch.id, entry)
        origin.close()
        await entry.server.stop()
      })
    }
    return view(branch.id)
  }

  /** Asking counts as using it. */
  function view(branch: BranchId): Preview {
    const entry = entryOf(branch)
    if (!entry)
      return { branch, status: 'stopped', url: null, step: null, generation: 0, log: '', error: null }
    entry.usedAt = Date.now()
    const { server, origin, generation } = entry
    const { error, connect, plan } = server
    const status = error ? 'failed' : connect ? 'ready' : 'starting'
    return { branch, status, url: origin.url, step: plan.step.id, generation, log: server.log(), error }
  }

  async function stop(branch: BranchId): Promise<Preview> {
    if (entryOf(branch)) await previews.forget(branch)
    return view(branch)
  }

  return { start, view, stop, serveSite: createSites(kernel), close: previews.close }
}

function planFor(records: Records, branch: BranchRecord, environment: Environment): DevServerPlan {
  const command = devCommandOf(records, runOf(records, branch.run))
  if (!command) {
    throw new AnabranchError('no-dev-command', 'This project has no dev command.', {
      hint: 'Save one, such as `npm run dev -- --port $PORT`.',
    })
  }
  const step = records.store.steps.get(branch.head)
  checkHasFiles(step)
  return { branch: branch.id, step, command, environment }
}

/** Most commands touch some ignored file, so those count only when the branch is idle, or where an install may mend a failure. */
function isOutdated({ plan, error }: DevServer, next: DevServerPlan, branch: BranchRecord): boolean {
  if (plan.step.tree !== next.step.tree || !isDeepStrictEqual(plan.command, next.command)) return true
  return plan.step.layers !== next.step.layers && (error !== null || !isActive(branch))
}

function answerMeanwhile(response: ServerResponse, server: DevServer | undefined): void {
  response.setHeader('refresh', '1')
  const text = server?.error ? `${server.error.message}\n\n${server.log()}` : 'The preview is starting.'
  answerInText(response, 503, text)
}

function handlersFor(findEntry: () => Entry | undefined): OriginHandlers {
  function use(connection: NodeJS.EventEmitter): DevServer | undefined {
    const entry = findEntry()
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
