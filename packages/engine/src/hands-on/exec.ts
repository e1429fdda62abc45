import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import {
  AnabranchError,
  type Exec,
  type ExecTarget,
  type Files,
  headline,
  isActive,
  newBranchId,
  type RunId,
  type StartExec,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { countChanges, inLanes, type Scope } from '@anabranch/workspace'
import { environmentOf, optionsOf, scopeOf } from '../branches/state.ts'
import { type Engine, perEngine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { resolvePoint, resolveStep } from '../record/resolve.ts'
import { appendEdit, forkForEdit, type HandEdit, headOf } from './edit-step.ts'
import { outputFeed } from './output-feed.ts'

const DEFAULT_SECONDS = 600
const AT_ONCE = 8
/** Of output, shared among a command's steps. */
const KEPT_CHARACTERS = 32_000_000
/** Ended commands that nobody has dismissed. Each may hold a copy of the ignored files. */
const REMEMBERED = 5
/** However many there are, each is kept for this long, so that its caller can read the end. */
const GRACE_MS = 60_000
/** A reader is answered within this time even without news, before its HTTP client gives up. */
const LONGEST_WAIT_MS = 20_000

interface Target {
  readonly view: Omit<ExecTarget, 'output'>
  readonly output: ReturnType<typeof outputFeed>
  /** Of no real branch, so that the command runs beside the branch's own and cannot touch its files. */
  readonly scope: Scope
  written?: Files
  keeping?: Promise<StepRecord>
}

interface Job {
  readonly view: Omit<Exec, 'targets'>
  readonly targets: readonly Target[]
  readonly stop: AbortController
  readonly news: EventEmitter
  settled?: Promise<void>
  endedAt?: number
}

const jobsOf = perEngine(() => new Map<string, Job>())

function jobOf(engine: Engine, id: string): Job {
  const job = jobsOf(engine).get(id)
  if (job) return job
  throw new AnabranchError('unknown-exec', `There is no command "${headline(id)}".`, {
    hint: 'It was dismissed, or the server has restarted. Run it again.',
    kind: 'not-found',
  })
}

function announce(job: Job): number {
  job.news.emit('news')
  return ++job.view.cursor
}

const viewJob = (job: Job, after = 0): Exec => ({
  ...job.view,
  targets: job.targets.map(({ view, output }) => ({ ...view, output: output.since(after) })),
})

async function runOn(engine: Engine, job: Job, target: Target, request: StartExec) {
  const { view, scope, output } = target
  const signal = AbortSignal.any([job.stop.signal, engine.closing])
  try {
    signal.throwIfAborted()
    const step = resolveStep(engine, view.step)
    const branch = engine.store.branches.find(view.branch)
    view.status = 'running'
    announce(job)
    const outcome = await engine.workspace
      .run(scope, step, {
        command: request.command,
        timeoutMs: job.view.timeoutSeconds * 1000,
        network: request.network ?? optionsOf(engine, branch ?? { run: step.run, options: {} }).network,
        variables: (request.environment ?? environmentOf(engine, branch)).shell,
        signal,
        onOutput: (text) => output.add(announce(job), text),
      })
      .finally(() => engine.workspace.release(scope))
    const { ending: status, exitCode, durationMs, files } = outcome
    target.written = { tree: files.tree, layers: files.layers }
    const changes = await countChanges(engine.store.objects, step.tree, files.tree)
    const notices = [
      ...outcome.notices,
      ...outcome.hints.map((message) => ({ code: 'command-hint', message })),
    ]
    Object.assign(view, { status, exitCode, durationMs, changes, notices })
  } catch (error) {
    view.status = signal.aborted ? 'stopped' : 'failed'
    view.error = signal.aborted ? null : toAnabranchError(error).toJSON()
  }
  announce(job)
}

/** Starts a person's command on the files of each step. No branch changes unless its writes are kept. */
export async function startExec(engine: Engine, request: StartExec): Promise<Exec> {
  const points = request.steps.map((given) => resolvePoint(engine, given))
  const run = points[0]?.step.run
  if (!run || points.some(({ step }) => step.run !== run)) {
    throw new AnabranchError('other-run', 'The steps must belong to one run.', {
      hint: 'Run the command once for each run.',
    })
  }
  const targets = points.map(({ step, branch }): Target => {
    checkHasFiles(step)
    const blank = { exitCode: null, durationMs: null, changes: null, notices: [], error: null, kept: null }
    return {
      view: { step: step.id, branch: branch?.id ?? step.branch, status: 'queued', ...blank },
      output: outputFeed(KEPT_CHARACTERS / points.length),
      scope: scopeOf(engine, { run, id: newBranchId() }),
    }
  })
  const jobs = jobsOf(engine)
  const stale = [...jobs.values()]
    .filter(({ view }) => view.ended)
    .slice(0, -REMEMBERED)
    .filter(({ endedAt = 0 }) => Date.now() - endedAt > GRACE_MS)
  await Promise.all(stale.map(({ view }) => forgetExec(engine, view.id)))

  const { command, timeoutSeconds = DEFAULT_SECONDS } = request
  const view = { id: randomUUID(), run, command, timeoutSeconds, ended: false, cursor: 0 }
  const job: Job = { view, targets, stop: new AbortController(), news: new EventEmitter().setMaxListeners(0) }
  jobs.set(view.id, job)
  job.settled = engine.store.inUse.during(async () => {
    await inLanes(targets, AT_ONCE, (target) => runOn(engine, job, target, request))
    job.view.ended = true
    job.endedAt = Date.now()
    announce(job)
  })
  return viewJob(job)
}

/** With `after`, it waits until there is something new. */
export async function readExec(
  engine: Engine,
  id: string,
  after?: number,
  signal?: AbortSignal,
): Promise<Exec> {
  const job = jobOf(engine, id)
  if (after === job.view.cursor && !job.view.ended) {
    const timer = setTimeout(() => announce(job), LONGEST_WAIT_MS)
    // A caller that hangs up reads no answer, so its abort is no error.
    await once(job.news, 'news', { signal }).catch(() => undefined)
    clearTimeout(timer)
  }
  return viewJob(job, after)
}

export async function stopExec(engine: Engine, id: string): Promise<void> {
  const { stop, settled } = jobOf(engine, id)
  stop.abort()
  await settled
}

export async function forgetExec(engine: Engine, id: string): Promise<void> {
  const { targets, stop, settled } = jobOf(engine, id)
  jobsOf(engine).delete(id)
  stop.abort()
  await settled
  await Promise.allSettled(targets.map(({ keeping }) => keeping))
  for (const { view, scope } of targets) if (!view.kept) await engine.workspace.abandon(scope)
}

/** What commands wrote that may still be kept. No step names it, so a collection must be told. */
export const unkeptFiles = (engine: Engine, run: RunId): Files[] =>
  [...jobsOf(engine).values()]
    .filter(({ view }) => view.run === run)
    .flatMap(({ targets }) => targets.flatMap(({ written }) => written ?? []))

async function recordWrites(engine: Engine, command: string, { view }: Target, files: Files) {
  const step = resolveStep(engine, view.step)
  const found = engine.store.branches.find(view.branch)
  const branch = found?.hidden ? undefined : found
  const edit: HandEdit = {
    files,
    name: () => `You ran ${command}`,
    lead: `The user ran \`${headline(command, 500)}\` and kept what it wrote, ignored files included.`,
  }
  if (branch?.head === step.id && !isActive(branch)) {
    const appended = await engine.loops.atRest(branch.id, () =>
      headOf(engine, branch.id).id === step.id ? appendEdit(engine, branch.id, edit) : null,
    )
    if (appended) return appended
  }
  return forkForEdit(engine, step, branch, edit)
}

/** Asking twice gives the same step. */
export async function keepExec(engine: Engine, id: string, index: number): Promise<StepRecord> {
  const job = jobOf(engine, id)
  const target = job.targets[index]
  if (!target?.written) {
    throw new AnabranchError('nothing-to-keep', 'The command has not run to an end there.', {
      hint: 'Wait for it or stop it, and count its targets from 0.',
      kind: 'conflict',
    })
  }
  target.keeping ??= recordWrites(engine, job.view.command, target, target.written).then(
    (step) => {
      target.view.kept = step.id
      announce(job)
      return step
    },
    (error) => {
      target.keeping = undefined
      throw error
    },
  )
  return target.keeping
}
