// A trial runs the setup command and the check on merged files that have not landed. It lives in memory.

import { stripVTControlCharacters } from 'node:util'
import {
  type CheckOutcome,
  type Environment,
  type Files,
  type Hash,
  hasPassed,
  type Merge,
  type MergeId,
  type MergeTrial,
  type RunId,
  toAnabranchError,
} from '@anabranch/core'
import {
  type CommandCaller,
  type ComputedMerge,
  checkAs,
  type Kernel,
  mergedFiles,
  type Setup,
  setUpMerge,
  trialKey,
} from '@anabranch/graph'
import type { Jobs } from '../jobs/jobs.ts'
import { narrowFailure } from './narrow.ts'

const SHOWN_CHARACTERS = 4000

interface Trial {
  /** Of all that its outcome depends on. */
  readonly key: string
  readonly run: RunId
  view: MergeTrial
  /** What it runs on, which no step names yet. */
  files: Files
  setup?: Setup
  check?: CheckOutcome
  /** Neither rejects. The first resolves when the commands have ended, the second when a failure's cause is known too. */
  judged?: Promise<void>
  done?: Promise<void>
}

function report(kernel: Kernel, trial: Trial, change: Partial<MergeTrial>) {
  trial.view = { ...trial.view, ...change }
  if (!kernel.closing.aborted) kernel.store.events.changed('merges', trial.run)
}

function endOf({ store }: Kernel, output: Hash | null | undefined): string {
  const text = output ? Buffer.from(store.objects.read(output)).toString() : ''
  return stripVTControlCharacters(text.slice(-SHOWN_CHARACTERS))
}

async function judge(kernel: Kernel, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  const setup = await setUpMerge(kernel, merge, caller)
  if (setup) {
    Object.assign(trial, { setup, files: setup.files })
    const { failed, output } = setup.draft.detail ?? {}
    report(kernel, trial, { setup: { command: setup.command, passed: !failed } })
    if (failed) return report(kernel, trial, { state: 'failed', output: endOf(kernel, output) })
  }
  const command = merge.view.checkCommand
  if (command === null) return report(kernel, trial, { state: 'passed' })
  report(kernel, trial, { state: 'checking' })
  const check = await checkAs(kernel, merge.target, trial.files, command, caller)
  trial.check = check
  report(
    kernel,
    trial,
    hasPassed(check) ? { state: 'passed' } : { state: 'narrowing', output: endOf(kernel, check.output) },
  )
}

async function narrow(kernel: Kernel, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  if (trial.view.state !== 'narrowing' || !trial.check) return
  const find = narrowFailure(kernel, merge, trial.check.command, caller)
  const failingSides = await find.failingSides()
  report(kernel, trial, { failingSides })
  const failingSources = failingSides.length > 0 ? null : await find.failingSources()
  report(kernel, trial, { state: 'failed', failingSources })
}

function runTrial(kernel: Kernel, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  function fail(error: unknown) {
    if (caller.signal.aborted) return
    const { message, hint } = toAnabranchError(error)
    report(kernel, trial, {
      state: 'failed',
      output: `${trial.view.output}\n${message}\n${hint}`.trimStart(),
    })
  }
  const inBackground = (work: typeof judge) => () =>
    kernel.store.inUse.during(() => work(kernel, trial, merge, caller)).catch(fail)
  trial.judged = Promise.resolve().then(inBackground(judge))
  trial.done = trial.judged.then(inBackground(narrow))
  return trial.done
}

export function createTrials({ kernel, jobs }: { kernel: Kernel; jobs: Jobs }) {
  const trials = jobs.register<Trial>({ keep: 100 })

  /** The merge's trial, if it is of the files that the merge has now. */
  function find(merge: ComputedMerge): Trial | undefined {
    const trial = trials.find(merge.record.id)?.state
    return trial && trial.key === trialKey(kernel, merge) ? trial : undefined
  }

  function stop(id: MergeId) {
    if (trials.find(id)) trials.forget(id).catch(console.error)
  }

  /** Starts a trial of a clean merge in place of its last, unless that one is of the same files and not to be repeated. */
  function start(
    merge: ComputedMerge,
    environment: Environment | undefined,
    repeats: (last: MergeTrial) => boolean,
  ): Trial {
    const known = find(merge)
    if (known && !repeats(known.view)) return known
    const { id, run } = merge.record
    stop(id)
    const state = merge.view.setupCommand ? 'setup' : 'checking'
    const trial: Trial = {
      key: trialKey(kernel, merge),
      run,
      files: mergedFiles(merge),
      view: { state, setup: null, output: '', failingSides: null, failingSources: null },
    }
    trials.start(id, trial, (signal) => runTrial(kernel, trial, merge, { environment, signal }))
    return trial
  }

  kernel.mergeTrials = {
    stop,
    resultsOf(id, key) {
      const trial = trials.find(id)?.state
      const { setup, check } = trial?.key === key ? trial : {}
      // A collection may have taken an output.
      const outputs = [setup?.draft.detail?.output, check?.output]
      const isWhole = outputs.every((output) => !output || kernel.store.objects.has(output))
      return isWhole && !setup?.draft.detail?.failed ? { setup, check } : {}
    },
  }

  return {
    find,
    start,
    stop,
    view(merge: ComputedMerge): Merge {
      const trial = find(merge)
      return trial ? { ...merge.view, trial: trial.view, check: trial.check ?? null } : merge.view
    },
    /** What a collection must spare, since a pending merge may land with it. */
    unkeptFiles: (run: RunId): Files[] =>
      trials.list().flatMap(({ state }) => (state.run === run ? [state.files] : [])),
    close: trials.close,
  }
}

export type Trials = ReturnType<typeof createTrials>
