import { type StepDraft, textBlock } from '@anabranch/conversation'
import {
  type Environment,
  type Merge,
  type MergeLanding,
  type Origin,
  toAnabranchError,
} from '@anabranch/core'
import { countChanges } from '@anabranch/trees'
import { appendFileStep, type FileStep, forkWithFileStep } from '../branches/edits.ts'
import type { Kernel, MergeReview } from '../kernel/kernel.ts'
import { startingTree } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'
import { missingSetup } from '../steps/setup.ts'
import { checkTextSize } from './choices.ts'
import { checkAs, mergedFiles, setUpMerge, trialKey } from './commands.ts'
import type { ComputedMerge } from './compute.ts'
import { labelsOf, sourcesOf, titleOf } from './sides.ts'

/** A clean merge with all that its step needs, so that appending it takes no waiting. */
export type ReadyMerge = ComputedMerge & FileStep

export async function draftMergeStep(
  records: Records,
  { record, objects, head, files, view }: ComputedMerge,
  origin: Origin,
): Promise<StepDraft> {
  const tree = files.draft
  const notices = view.warnings.slice(0, 20).map(({ kind, message, path }) => ({ code: kind, message, path }))
  const verb = record.sources.every(({ paths }) => paths) ? 'Pick files from' : 'Merge'
  return {
    kind: 'merge',
    name: `${verb} ${labelsOf(sourcesOf(records, record))}`,
    content: { blocks: [textBlock(view.message)] },
    files: { tree, layers: head.layers },
    merged: files.mergedHeads,
    detail: {
      origin,
      changes: await countChanges(objects, head.tree, tree),
      ...(notices.length > 0 && { notices }),
    },
  }
}

/** Runs the setup command if it is due, so that the target never has the new manifest without its packages. */
export async function makeReady(
  kernel: Kernel,
  merge: ComputedMerge,
  origin: Origin,
  environment?: Environment,
): Promise<ReadyMerge> {
  checkTextSize(merge.view.message)
  const { target, head, objects } = merge
  const start = merge.record.newBranch ? head.tree : startingTree(kernel, target)
  const draft = await draftMergeStep(kernel, merge, origin)
  const files = mergedFiles(merge)
  objects.commit()
  const tried = kernel.mergeReview?.resultsOf(merge.record.id, trialKey(kernel, merge)) ?? {}
  const setup = tried.setup ?? (await setUpMerge(kernel, merge, { environment, signal: kernel.closing }))
  const suggestedSetup = await missingSetup(kernel, target, head, files)
  if (suggestedSetup) {
    const message = `A dependency manifest changed, but installed packages are not merged. A setup command such as \`${suggestedSetup}\` would install them.`
    draft.detail = {
      ...draft.detail,
      notices: [...(draft.detail?.notices ?? []), { code: 'no-setup', message }],
    }
  }
  return {
    ...merge,
    view: { ...merge.view, suggestedSetup, check: tried.check ?? null },
    draft,
    setup,
    changes: await countChanges(objects, start, (setup?.files ?? files).tree),
  }
}

/** The check shows on the merge's step, and on that of its setup command. */
const stepsOf = ({ step, setup }: Merge) => [setup?.step, step].flatMap((id) => id ?? [])

function labelOfFork(records: Records, { record, target }: ReadyMerge) {
  const sources = sourcesOf(records, record)
  const names = sources.length > 3 ? [labelsOf(sources)] : sources.map(({ label }) => label)
  return record.label ?? [target.label, ...names].join(' + ')
}

/**
 * Appends the step, and records the merge and its operation, in one transaction. The target must be
 * locked, or be the caller, and still have the files that the merge was worked out against.
 */
export function appendMerge(kernel: Kernel, merge: ReadyMerge): Merge {
  const { store } = kernel
  const { record, target, head, draft } = merge
  return store.transaction(() => {
    const title = titleOf(kernel, record)
    const summary = `Merged ${labelsOf([target, ...sourcesOf(kernel, record)])} as a new branch.`
    const fork = { parent: target, label: labelOfFork(kernel, merge), summary }
    const { step, move, setup } = record.newBranch
      ? forkWithFileStep(kernel, head, { ...merge, ...fork })
      : appendFileStep(kernel, target.id, merge)
    const landed: Merge = { ...merge.view, state: 'landed', branch: step.branch, step: step.id, setup }
    store.merges.put({ ...record, drafts: undefined, otherTexts: undefined, landed })
    if (landed.check)
      for (const id of stepsOf(landed)) store.checks.add({ run: record.run, id }, landed.check)
    kernel.mergeReview?.onLanded(record)
    if (draft.detail?.origin !== 'agent') {
      const label = `Merged ${title}${record.newBranch ? ', as a new branch' : ''}`
      const before = record.newBranch ? head.id : (move.from.head ?? null)
      store.operations.add({ run: record.run, kind: 'merge', label, before, moves: [move] })
    }
    return landed
  })
}

/** Runs the check on a merge that has just landed. It holds up neither the target nor, unless asked, the caller. */
export async function checkMerge(kernel: Kernel, merge: Merge, landing: MergeLanding = {}): Promise<Merge> {
  if (merge.state !== 'landed' || !merge.step || merge.checkCommand === null || merge.check) return merge
  const { steps, checks, branches } = kernel.store
  const checked = steps.get(merge.setup?.step ?? merge.step)
  const caller = { environment: landing.environment, signal: kernel.closing }
  const checking = checkAs(kernel, branches.get(checked.branch), checked, merge.checkCommand, caller).then(
    (outcome) => {
      for (const id of stepsOf(merge)) checks.add({ run: merge.run, id }, outcome)
      return outcome
    },
    (error) => (kernel.closing.aborted ? null : Promise.reject(error)),
  )
  if (landing.awaitCheck) return { ...merge, check: await checking }
  checking.catch((error) => console.error(`A check was not recorded: ${toAnabranchError(error).message}`))
  return merge
}

export function useReview(kernel: Kernel, review: MergeReview) {
  kernel.mergeReview = review
}
