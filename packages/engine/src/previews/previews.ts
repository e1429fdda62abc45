import type { IncomingMessage, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import {
  type BranchRecord,
  type Environment,
  type Preview,
  type StartPreview,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { bindAll, checkHasFiles, headOf, type Needs, runOf } from '@anabranch/graph'
import type { Checkouts } from '../checkouts/checkouts.ts'
import type { Jobs } from '../jobs/jobs.ts'
import { type App, type AppPlan, startApp } from './app.ts'
import { devCommandOf, saveDevCommand, suggestDevCommand } from './dev-command.ts'
import { noDevCommand, noSandbox, tooMany } from './errors.ts'
import { answerInText, type Origin, type OriginHandlers, openOrigin } from './origin.ts'
import { forwardRequest, forwardUpgrade } from './proxy.ts'
import { createSites } from './site.ts'

const MAX_PREVIEWS = 12
const UNUSED_MS = 60_000
/** Someone who steps through a history leaves previews behind, and the next one takes their place. */
const LEFT_BEHIND_MS = 3000
const FOLLOW_MS = 500

/** A branch, which is followed, or one step. */
type Subject = BranchRecord | StepRecord

const isBranch = (subject: Subject): subject is BranchRecord => 'head' in subject

/** A subject's address, behind which its app comes and goes. */
interface Entry {
  app: App
  step: StepRecord
  readonly origin: Origin
  generation: number
  reloads: number
  usedAt: number
  /** Requests and WebSockets that are open now. */
  users: number
  /** Those of them on which a page hears of changes. */
  listeners: number
}

export type PreviewsDeps = Needs<'workspace' | 'commands' | 'environments' | 'closing'> & {
  jobs: Jobs
  checkouts: Checkouts
}

export function createPreviews(deps: PreviewsDeps) {
  const previews = deps.jobs.register<Entry>({ keep: 0 })
  const entryOf = ({ id }: Subject) => previews.find(id)?.state
  const isUnused = ({ users, usedAt }: Entry, ms: number) => users === 0 && Date.now() - usedAt > ms

  const launch = (subject: Subject, plan: AppPlan) =>
    startApp(deps, plan, entryOf(subject)?.app ?? null, () => {
      const entry = entryOf(subject)
      if (entry) entry.generation++
    })

  function follow(subject: Subject, entry: Entry): void {
    const { app } = entry
    try {
      const isGone = isBranch(subject)
        ? (deps.store.branches.find(subject.id)?.hidden ?? true)
        : !deps.store.steps.find(subject.id)
      if (isGone || isUnused(entry, UNUSED_MS)) return void stop(subject)
      const plan = planFor(deps, subject, app.plan.environment)
      if (app.plan.command && !plan.command) return void stop(subject)
      if (isOutdated(app, plan)) entry.app = launch(subject, plan)
      else if (plan.step.tree !== entry.step.tree && entry.listeners === 0) entry.reloads++
      entry.step = plan.step
    } catch (error) {
      app.error = toAnabranchError(error).toJSON()
      void app.stop()
    }
  }

  /** Shows the subject's own web server, or else starts the dev command there. Asked again, it starts afresh. */
  async function start(subject: Subject, { environment, withoutSandbox }: StartPreview) {
    const plan = planFor(deps, subject, environment)
    const { confinesFiles } = deps.commands.abilities(plan.branch ?? { run: plan.step.run, options: {} })
    if (!confinesFiles && !withoutSandbox) throw noSandbox()
    if (!plan.command && !hasServices(deps, plan.step)) throw noDevCommand()
    const leftBehind = previews
      .list()
      .filter(({ state }) => !state.app.plan.follows && isUnused(state, LEFT_BEHIND_MS))
    await Promise.all(leftBehind.map(({ id }) => id === subject.id || previews.forget(id)))
    // Opened before looking, so that two calls at once cannot both find no entry.
    const origin = await openOrigin(
      handlersFor(() => entryOf(subject)),
      deps.closing,
    )
    deps.closing.throwIfAborted()
    const known = entryOf(subject)
    if (known || previews.list().length >= MAX_PREVIEWS) {
      origin.close()
      if (!known) throw tooMany(MAX_PREVIEWS)
      known.app = launch(subject, plan)
    } else {
      const counts = { generation: 0, reloads: 0, users: 0, listeners: 0 }
      const entry = { app: launch(subject, plan), step: plan.step, origin, usedAt: Date.now(), ...counts }
      previews.start(subject.id, entry, async (signal) => {
        while (await sleep(FOLLOW_MS, true, { signal }).catch(() => false)) follow(subject, entry)
        origin.close()
        await entry.app.stop()
      })
    }
    return view(subject)
  }

  /** Asking counts as using it. */
  function view(subject: Subject): Preview {
    const entry = entryOf(subject)
    if (entry) entry.usedAt = Date.now()
    const { error = null, target = null, log = '' } = entry?.app ?? {}
    return {
      branch: isBranch(subject) ? subject.id : subject.branch,
      status: !entry ? 'stopped' : error ? 'failed' : target ? 'ready' : 'starting',
      url: entry?.origin.url ?? null,
      step: entry?.step.id ?? null,
      service: target?.service ?? null,
      generation: entry?.generation ?? 0,
      reloads: entry?.reloads ?? 0,
      log,
      error,
    }
  }

  async function stop(subject: Subject): Promise<Preview> {
    if (entryOf(subject)) await previews.forget(subject.id)
    return view(subject)
  }

  const devCommands = bindAll(deps, { devCommandOf, saveDevCommand, suggestDevCommand })
  return { ...devCommands, start, view, stop, serveSite: createSites(deps), close: previews.close }
}

function planFor(deps: PreviewsDeps, subject: Subject, environment: Environment | undefined): AppPlan {
  const follows = isBranch(subject)
  const step = follows ? headOf(deps, subject.id) : subject
  const branch = deps.store.branches.find(follows ? subject.id : subject.branch)
  checkHasFiles(step)
  const command = devCommandOf(deps, runOf(deps, step.run))
  return { step, branch, follows, command, environment: environment ?? deps.environments.of(branch) }
}

const hasServices = ({ workspace }: PreviewsDeps, step: StepRecord) =>
  workspace.servicesOf(step.run, step).length > 0

/** A running app sees changes for itself. Any change may mend one that has failed. */
function isOutdated({ plan, error, lost }: App, next: AppPlan): boolean {
  if (lost || !isDeepStrictEqual(plan.command, next.command)) return true
  if (plan.step.tree !== next.step.tree) return error !== null || next.command?.restart === true
  return plan.step.layers !== next.step.layers && error !== null
}

function answerMeanwhile(response: ServerResponse, app: App | undefined): void {
  response.setHeader('refresh', '1')
  answerInText(response, 503, app?.error ? `${app.error.message}\n\n${app.log}` : 'The preview is starting.')
}

const isEventStream = ({ headers }: IncomingMessage) => headers.accept === 'text/event-stream'

function handlersFor(findEntry: () => Entry | undefined): OriginHandlers {
  function use(connection: NodeJS.EventEmitter, listens: boolean): App | undefined {
    const entry = findEntry()
    if (!entry) return undefined
    entry.users++
    entry.listeners += Number(listens)
    connection.once('close', () => {
      entry.users--
      entry.listeners -= Number(listens)
      entry.usedAt = Date.now()
    })
    return entry.app
  }
  return {
    async request(request, response) {
      const app = use(response, isEventStream(request))
      if (app?.target) await forwardRequest(await app.target.connect(), request, response)
      else answerMeanwhile(response, app)
    },
    async upgrade(request, socket, head) {
      const app = use(socket, true)
      if (app?.target) await forwardUpgrade(await app.target.connect(), request, socket, head)
      else socket.destroy()
    },
  }
}
