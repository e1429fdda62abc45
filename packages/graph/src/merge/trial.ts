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
import type { Setup } from '../commands/setup.ts'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { type CommandCaller, checkAs, mergedFiles, setUpMerge } from './commands.ts'
import type { ComputedMerge } from './compute.ts'
import { narrowFailure } from './narrow.ts'

const SHOWN_CHARACTERS = 4000

export interface Trial {
  /** Of all that its outcome depends on. */
  readonly key: string
  readonly run: RunId
  readonly stopping: AbortController
  view: MergeTrial
  /** What it runs on, which no step names yet. */
  files: Files
  setup?: Setup
  check?: CheckOutcome
  /** Neither rejects. The first resolves when the commands have ended, the second when a failure's cause is known too. */
  judged: Promise<void>
  done: Promise<void>
}

const trials = new WeakMap<Kernel, Map<MergeId, Trial>>()

function trialsOf(kernel: Kernel) {
  const known = trials.get(kernel) ?? new Map<MergeId, Trial>()
  trials.set(kernel, known)
  return known
}

const keyOf = (kernel: Kernel, merge: ComputedMerge) =>
  JSON.stringify([mergedFiles(merge), merge.head.tree, merge.view.outcome, optionsOf(kernel, merge.target)])

/** The merge's trial, if it is of the files that the merge has now. */
export function trialOf(kernel: Kernel, merge: ComputedMerge): Trial | undefined {
  const trial = trialsOf(kernel).get(merge.record.id)
  return trial?.key === keyOf(kernel, merge) ? trial : undefined
}

export function viewWithTrial(kernel: Kernel, merge: ComputedMerge): Merge {
  const trial = trialOf(kernel, merge)
  return trial ? { ...merge.view, trial: trial.view, check: trial.check ?? null } : merge.view
}

export function stopTrial(kernel: Kernel, id: MergeId): void {
  trialsOf(kernel).get(id)?.stopping.abort()
  trialsOf(kernel).delete(id)
}

/** What a collection must spare, since the merge may land with it. */
export const filesOnTrial = (kernel: Kernel, run: RunId): Files[] =>
  [...trialsOf(kernel)].flatMap(([, trial]) => (trial.run === run ? [trial.files] : []))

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

/** Starts a trial of a clean merge in place of its last, unless that one is of the same files and not to be repeated. */
export function startTrial(
  kernel: Kernel,
  merge: ComputedMerge,
  { environment, repeats }: { environment?: Environment; repeats?(trial: MergeTrial): boolean },
): Trial {
  const known = trialOf(kernel, merge)
  if (known && !repeats?.(known.view)) return known
  const { id, run } = merge.record
  stopTrial(kernel, id)
  const stopping = new AbortController()
  const caller = { environment, signal: AbortSignal.any([stopping.signal, kernel.closing]) }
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
  const judged = Promise.resolve().then(inBackground(judge))
  const state = merge.view.setupCommand ? 'setup' : 'checking'
  const trial: Trial = {
    key: keyOf(kernel, merge),
    run,
    stopping,
    files: mergedFiles(merge),
    view: { state, setup: null, output: '', failingSides: null, failingSources: null },
    judged,
    done: judged.then(inBackground(narrow)),
  }
  trialsOf(kernel).set(id, trial)
  return trial
}

/** What a trial has found so far that the landing need not find again. A collection may have taken an output. */
export function resultsOf({ store }: Kernel, trial: Trial | undefined): Pick<Trial, 'setup' | 'check'> {
  const { setup, check } = trial ?? {}
  const outputs = [setup?.draft.detail?.output, check?.output]
  const isWhole = outputs.every((output) => !output || store.objects.has(output))
  return isWhole && !setup?.draft.detail?.failed ? { setup, check } : {}
}
