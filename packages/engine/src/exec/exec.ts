import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import {
  AnabranchError,
  type Exec,
  type ExecTarget,
  type Files,
  headline,
  newBranchId,
  type RunId,
  type StartExec,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { type Needs, resolvePoints, resolveStep, scopeOf } from '@anabranch/graph'
import { changedFiles, countChanges } from '@anabranch/trees'
import type { Scope } from '@anabranch/workspace'
import pLimit from 'p-limit'
import type { ManualEdit } from '../edits/edit-step.ts'
import type { Edits } from '../edits/edits.ts'
import type { Jobs } from '../jobs/jobs.ts'
import { outputFeed } from './output-feed.ts'

const DEFAULT_SECONDS = 600
const AT_ONCE = 8
/** Of output, shared among a command's steps. */
const KEPT_CHARACTERS = 32_000_000

/** Freeing objects takes a look at the whole store, so less than this waits for `gc`. */
const WORTH_FREEING_BYTES = 4_000_000

/** A reader is answered within this time even if nothing is new, before its HTTP client gives up. */
const LONGEST_WAIT_MS = 20_000

interface Target {
  readonly view: Omit<ExecTarget, 'output'>
  readonly output: ReturnType<typeof outputFeed>
  /** Of no real branch, so that the command runs beside the branch's own and cannot touch its files. */
  readonly scope: Scope
  written?: Files
  /** Of the tracked files that it wrote. */
  storedBytes?: number
  keeping?: Promise<StepRecord>
}

interface Execution {
  readonly view: Omit<Exec, 'targets'>
  readonly targets: readonly Target[]
  readonly updates: EventEmitter
}

function announce(job: Execution): number {
  job.updates.emit('update')
  return ++job.view.cursor
}

const viewJob = (job: Execution, after = 0): Exec => ({
  ...job.view,
  targets: job.targets.map(({ view, output }) => ({ ...view, output: output.since(after) })),
})

async function runOn(
  deps: ExecsDeps,
  job: Execution,
  target: Target,
  request: StartExec,
  signal: AbortSignal,
) {
  const { view, scope, output } = target

  try {
    signal.throwIfAborted()
    const step = resolveStep(deps, view.step)
    const branch = deps.store.branches.find(view.branch)
    const show = (status: 'queued' | 'running') => {
      view.status = status
      announce(job)
    }
    show('running')
    const owner = branch ?? { run: step.run, options: {} }
    const run = (files: Files, command: string) =>
      deps.commands.run(owner, scope, files, {
        command,
        timeoutMs: job.view.timeoutSeconds * 1000,
        network: request.network,
        environment: request.environment,
        signal,
        onOutput: (text) => output.add(announce(job), text),
        onQueued() {
          show('queued')
          return () => show('running')
        },
      })
    // A step's first command gives its layers a name, whether it writes or not. So one that does nothing goes first.
    const [before, outcome] = await run(step, ':')
      .then(async (idle) => [idle, await run(idle.files, request.command)] as const)
      .finally(() => deps.workspace.release(scope))
    const { ending: status, exitCode, durationMs, files } = outcome
    target.written = { tree: files.tree, layers: files.layers }
    const changes = await countChanges(deps.store.objects, step.tree, files.tree)
    const written = await changedFiles(deps.store.objects, step.tree, files.tree)
    target.storedBytes = written.reduce((sum, { after }) => sum + (after?.size ?? 0), 0)
    const notices = [
      ...before.notices.filter(({ message }) => !outcome.notices.some((each) => each.message === message)),
      ...outcome.notices,
      ...outcome.hints.map((message) => ({ code: 'command-hint', message })),
    ]
    const wrote = files.tree !== step.tree || files.layers !== before.files.layers
    Object.assign(view, { status, exitCode, durationMs, changes, wrote, notices })
  } catch (error) {
    view.status = signal.aborted ? 'stopped' : 'failed'
    view.error = signal.aborted ? null : toAnabranchError(error).toJSON()
  }
  announce(job)
}

function recordWrites(deps: ExecsDeps, command: string, { view }: Target, files: Files) {
  const step = resolveStep(deps, view.step)
  const edit: ManualEdit = {
    files,
    name: () => `You ran ${command}`,
    lead: `The user ran \`${headline(command, 500)}\` and kept what it wrote, ignored files included.`,
  }
  return deps.edits.appendOrFork(step, deps.store.branches.find(view.branch), edit)
}

export type ExecsDeps = Needs<'workspace' | 'commands'> & {
  jobs: Jobs
  edits: Edits
  freeObjects(): Promise<unknown>
}

/** A person's commands on the files of any step. */
export function createExecs(deps: ExecsDeps) {
  const execs = deps.jobs.register<Execution>({
    // Each may hold ignored files on disk. The grace lets its caller read the end.
    keep: 5,
    graceMs: 60_000,
    unknown: (id) =>
      new AnabranchError('unknown-exec', `There is no command "${headline(id)}".`, {
        hint: 'It was dismissed, or the server has restarted. Run it again.',
        kind: 'not-found',
      }),
    async dispose({ targets }) {
      await Promise.allSettled(targets.map(({ keeping }) => keeping))
      const unkept = targets.filter(({ view }) => !view.kept)
      for (const { scope } of unkept) await deps.workspace.abandon(scope)
      if (unkept.reduce((sum, { storedBytes = 0 }) => sum + storedBytes, 0) > WORTH_FREEING_BYTES)
        await deps.freeObjects()
    },
  })

  /** Starts a person's command on the files of each step. No branch changes unless its writes are kept. */
  async function start(request: StartExec): Promise<Exec> {
    const { run, points } = resolvePoints(deps, request.steps)
    const targets = points.map(({ step, branch }): Target => {
      const blank = { exitCode: null, durationMs: null, changes: null, notices: [], error: null, kept: null }
      return {
        view: { step: step.id, branch: branch?.id ?? step.branch, status: 'queued', wrote: false, ...blank },
        output: outputFeed(KEPT_CHARACTERS / points.length),
        scope: scopeOf(deps, { run, id: newBranchId() }),
      }
    })

    const { command, timeoutSeconds = DEFAULT_SECONDS } = request
    const view = { id: randomUUID(), run, command, timeoutSeconds, ended: false, cursor: 0 }
    const job = { view, targets, updates: new EventEmitter().setMaxListeners(0) }
    execs.start(view.id, job, (signal) =>
      deps.store.inUse.during(async () => {
        await pLimit(AT_ONCE).map(targets, (target) => runOn(deps, job, target, request, signal))
        job.view.ended = true
        announce(job)
      }),
    )
    return viewJob(job)
  }

  /** With `after`, it waits until there is something new. */
  async function read(id: string, after?: number, signal?: AbortSignal): Promise<Exec> {
    const job = execs.get(id).state
    if (after === job.view.cursor && !job.view.ended) {
      const timer = setTimeout(() => announce(job), LONGEST_WAIT_MS)
      // A caller that hangs up reads no answer, so its abort is no error.
      await once(job.updates, 'update', { signal }).catch(() => undefined)
      clearTimeout(timer)
    }
    return viewJob(job, after)
  }

  /** Asking twice gives the same step. */
  async function keep(id: string, index: number): Promise<StepRecord> {
    const job = execs.get(id).state
    const target = job.targets[index]
    if (!target?.written) {
      throw new AnabranchError('nothing-to-keep', 'The command has not run to an end there.', {
        hint: 'Wait for it or stop it, and count its targets from 0.',
        kind: 'conflict',
      })
    }
    if (!target.view.wrote)
      throw new AnabranchError('nothing-changed', 'The command wrote nothing.', {
        hint: 'Nothing was recorded.',
      })
    target.keeping ??= recordWrites(deps, job.view.command, target, target.written).then(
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

  /** What commands wrote that may still be kept. No step names it, so a collection must be told. */
  const unkeptFiles = (run: RunId): Files[] =>
    execs
      .list()
      .filter(({ state }) => state.view.run === run)
      .flatMap(({ state: { targets } }) => targets.flatMap(({ written }) => written ?? []))

  return {
    start,
    read,
    keep,
    unkeptFiles,
    stop: (id: string) => execs.get(id).stop(),
    forget: execs.forget,
    close: execs.close,
  }
}
