import {
  type BranchRecord,
  type ChangeCounts,
  type Merge,
  type MergeLanding,
  type Origin,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { countChanges } from '@anabranch/workspace'
import { checkRoom } from '../branches/admit.ts'
import { createForks } from '../branches/create.ts'
import { environmentOf, optionsOf, startingTree } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { runCheck } from '../loop/check.ts'
import { moveBetween, recordOperation } from '../operations/record.ts'
import { appendStep, type StepDraft, textBlock } from '../record/append.ts'
import { runOf } from '../record/resolve.ts'
import { checkTextSize } from './choices.ts'
import type { ComputedMerge } from './compute.ts'
import { labelsOf, sourcesOf, titleOf } from './sides.ts'
import { archiveProposal } from './stored.ts'

/** A clean merge with all that its step needs, so that appending it takes no waiting. */
export interface ReadyMerge extends ComputedMerge {
  readonly draft: StepDraft
  /** Of the branch that takes it, against its fork point. */
  readonly changes: ChangeCounts
}

export async function draftMergeStep(
  engine: Engine,
  { record, objects, head, files, view }: ComputedMerge,
  origin: Origin,
): Promise<StepDraft> {
  const tree = files.draft
  const notices = view.warnings.slice(0, 20).map(({ kind, message, path }) => ({ code: kind, message, path }))
  const verb = record.sources.every(({ paths }) => paths) ? 'Pick files from' : 'Merge'
  return {
    kind: 'merge',
    name: `${verb} ${labelsOf(sourcesOf(engine, record))}`,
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

export async function makeReady(engine: Engine, merge: ComputedMerge, origin: Origin): Promise<ReadyMerge> {
  checkTextSize(merge.view.message)
  const start = merge.record.newBranch ? merge.head.tree : startingTree(engine, merge.target)
  const draft = await draftMergeStep(engine, merge, origin)
  return { ...merge, draft, changes: await countChanges(merge.objects, start, merge.files.draft) }
}

/** A fork of the target that has no turn to take. */
function forkForMerge(engine: Engine, { record, target, head, draft }: ReadyMerge): BranchRecord {
  checkRoom(engine, runOf(engine, record.run), 1)
  const brood = {
    parent: target,
    origin: draft.detail?.origin ?? 'person',
    settings: head.settings,
    environment: environmentOf(engine, target),
  }
  const label =
    record.label ??
    [target, ...sourcesOf(engine, record)]
      .slice(0, 4)
      .map((side) => side.label)
      .join(' + ')
  return createForks(engine, head, brood, [{ instruction: null, label }])[0] as BranchRecord
}

/**
 * Appends the step, and records the merge and its operation, in one transaction. The target must be
 * at rest, or be the caller, and still have the files that the merge was worked out against.
 */
export function appendMerge(engine: Engine, merge: ReadyMerge): Merge {
  const { store } = engine
  const { record, draft, changes } = merge
  return store.transaction(() => {
    merge.objects.commit()
    const before = record.newBranch ? forkForMerge(engine, merge) : store.branches.get(record.target)
    const step = appendStep(engine, before.id, draft)
    const title = titleOf(engine, record)
    const result = { verdict: 'done' as const, summary: `Merged ${title}.`, artifacts: [] }
    const after = store.branches.update(before.id, {
      changes,
      ...(record.newBranch && { status: 'ended', result }),
    })

    const landed: Merge = { ...merge.view, state: 'landed', branch: after.id, step: step.id }
    store.merges.put({ ...record, resolutions: [], landed })
    archiveProposal(engine, record)
    if (draft.detail?.origin !== 'agent') {
      const move = record.newBranch
        ? { branch: after.id, from: { head: step.id, hidden: true }, to: { head: step.id, hidden: false } }
        : moveBetween(before, after)
      const label = `Merged ${title}${record.newBranch ? ', as a new branch' : ''}`
      recordOperation(engine, { run: record.run, kind: 'merge', label, before: before.head, moves: [move] })
    }
    return landed
  })
}

async function checkStep(engine: Engine, step: StepRecord, command: string, { environment }: MergeLanding) {
  const branch = engine.store.branches.get(step.branch)
  const { repeat, network } = optionsOf(engine, branch)
  const signal = engine.closing
  try {
    const request = {
      command,
      repeat,
      network,
      signal,
      environment: environment ?? environmentOf(engine, branch),
    }
    return await runCheck(engine, step, request)
  } catch (error) {
    if (signal.aborted) return null
    // The merge has landed, so a check that cannot start is a failed check and not a failed merge.
    const { message, hint } = toAnabranchError(error)
    const output = engine.store.objects.write(Buffer.from(`The check could not run. ${message}\n${hint}`))
    const outcome = { command, runs: repeat, passes: 0, exitCode: null, output, durationMs: 0 }
    engine.store.checks.add(step, outcome)
    return outcome
  }
}

/** Runs the check on a merge that has just landed. It holds up neither the target nor, unless asked, the caller. */
export async function checkMerge(engine: Engine, merge: Merge, landing: MergeLanding = {}): Promise<Merge> {
  if (merge.state !== 'landed' || !merge.step || merge.checkCommand === null) return merge
  const checking = checkStep(engine, engine.store.steps.get(merge.step), merge.checkCommand, landing)
  if (landing.awaitCheck) return { ...merge, check: await checking }
  checking.catch((error) => console.error(`A check was not recorded: ${toAnabranchError(error).message}`))
  return merge
}
