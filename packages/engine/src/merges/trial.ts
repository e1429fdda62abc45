import { dismissProposal } from './proposal.ts'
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
  mergedFiles,
  type Records,
  type Setup,
  trialKey,
} from '@anabranch/graph'
import type { MergesDeps } from './merges.ts'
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

function report(deps: MergesDeps, trial: Trial, change: Partial<MergeTrial>) {
  trial.view = { ...trial.view, ...change }
  if (!deps.closing.aborted) deps.store.events.changed('merges', trial.run)
}

function endOf({ store }: Records, output: Hash | null | undefined): string {
  const text = output ? Buffer.from(store.objects.read(output)).toString() : ''
  return stripVTControlCharacters(text.slice(-SHOWN_CHARACTERS))
}

async function judge(deps: MergesDeps, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  const setup = await deps.merger.setUpMerge(merge, caller)
  if (setup) {
    Object.assign(trial, { setup, files: setup.files })
    const { failed, output } = setup.draft.detail ?? {}
    report(deps, trial, { setup: { command: setup.command, passed: !failed } })
    if (failed) return report(deps, trial, { state: 'failed', output: endOf(deps, output) })
  }
  const command = merge.view.checkCommand
  if (command === null) return report(deps, trial, { state: 'passed' })
  report(deps, trial, { state: 'checking' })
  const check = await deps.checker.checkAs(merge.target, trial.files, command, caller)
  trial.check = check
  report(
    deps,
    trial,
    hasPassed(check) ? { state: 'passed' } : { state: 'narrowing', output: endOf(deps, check.output) },
  )
}

async function narrow(deps: MergesDeps, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  if (trial.view.state !== 'narrowing' || !trial.check) return
  const find = narrowFailure(deps, merge, trial.check.command, caller)
  const failingSides = await find.failingSides()
  report(deps, trial, { failingSides })
  const failingSources = failingSides.length > 0 ? null : await find.failingSources()
  report(deps, trial, { state: 'failed', failingSources })
}

function runTrial(deps: MergesDeps, trial: Trial, merge: ComputedMerge, caller: CommandCaller) {
  function fail(error: unknown) {
    if (caller.signal.aborted) return
    const { message, hint } = toAnabranchError(error)
    report(deps, trial, {
      state: 'failed',
      output: `${trial.view.output}\n${message}\n${hint}`.trimStart(),
    })
  }
  const inBackground = (work: typeof judge) => () =>
    deps.store.inUse.during(() => work(deps, trial, merge, caller)).catch(fail)
  trial.judged = Promise.resolve().then(inBackground(judge))
  trial.done = trial.judged.then(inBackground(narrow))
  return trial.done
}

export function createTrials(deps: MergesDeps) {
  const trials = deps.jobs.register<Trial>({ keep: 100 })

  /** The merge's trial, if it is of the files that the merge has now. */
  function find(merge: ComputedMerge): Trial | undefined {
    const trial = trials.find(merge.record.id)?.state
    return trial && trial.key === trialKey(deps, merge) ? trial : undefined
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
      key: trialKey(deps, merge),
      run,
      files: mergedFiles(merge),
      view: { state, setup: null, output: '', failingSides: null, failingSources: null },
    }
    trials.start(id, trial, (signal) => runTrial(deps, trial, merge, { environment, signal }))
    return trial
  }

  deps.merger.useReview({
    onLanded(merge) {
      stop(merge.id)
      dismissProposal(deps, merge).catch(console.error)
    },
    resultsOf(id, key) {
      const trial = trials.find(id)?.state
      const { setup, check } = trial?.key === key ? trial : {}
      // A collection may have taken an output.
      const outputs = [setup?.draft.detail?.output, check?.output]
      const isWhole = outputs.every((output) => !output || deps.store.objects.has(output))
      return isWhole && !setup?.draft.detail?.failed ? { setup, check } : {}
    },
  })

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
