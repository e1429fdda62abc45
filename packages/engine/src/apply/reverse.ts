import { AnabranchError, type Hash, type RunRecord, type StepId, type StepRecord } from '@anabranch/core'
import { type Records, runOf } from '@anabranch/graph'
import type { OperationRecord } from '@anabranch/store'
import { changedFiles, stageObjects } from '@anabranch/trees'
import { type Obstacle, planWrites } from '@anabranch/workspace'
import { dataOf, EMPTY_APPLY } from './apply.ts'
import { type ApplyContext, writeAndRecord } from './folder-access.ts'
import { addFolderStep, folderHead, keepSnapshot } from './folder-branch.ts'
import { mergeSides } from './merge-sides.ts'
import { listPaths, viewObstacle } from './preview.ts'

type Links = { parent: StepRecord | null; merged: StepId[] }

/** The folder's history as if a step had not been applied, so that it can be applied again. Later applies stay. */
function withoutApply(records: Records, run: RunRecord, applied: StepId): Links {
  const head = folderHead(records, run)
  const later: StepId[] = []
  for (let step = head; step?.parent; ) {
    const parent = records.store.steps.get(step.parent)
    // It has no undo of its own, and may descend from the step that is being taken out.
    if (step.name !== EMPTY_APPLY) {
      later.unshift(...step.merged)
      if (step.merged.includes(applied)) return { parent, merged: later.toSpliced(later.indexOf(applied), 1) }
    }
    step = parent
  }
  return { parent: head, merged: [] }
}

function refusal(
  { label, undone }: OperationRecord,
  paths: readonly string[],
  obstacles: readonly Obstacle[],
) {
  const reasons = obstacles.slice(0, 3).map((each) => `${each.path}: ${viewObstacle(each).message}`)
  if (paths.length > 0) reasons.unshift(`The same parts of ${listPaths(paths)} have been edited since.`)
  const message = `Cannot ${undone ? 'redo' : 'undo'} "${label}". ${reasons.join(' ')}`
  return new AnabranchError('folder-conflict', message, {
    hint: 'Nothing was written. Take those edits back or set them aside, and try again.',
    kind: 'conflict',
  })
}

/** The folder's files before and after an apply. */
function treesOf({ store }: Records, { moves: [move] }: OperationRecord): [Hash, Hash] {
  const treeAt = (head: StepId | undefined) => store.steps.get(head as StepId).tree
  return [treeAt(move?.from.head), treeAt(move?.to.head)]
}

/** Only an apply has written any. */
export async function filesOfOperation(records: Records, id: number): Promise<string[]> {
  const operation = records.store.operations.find(id)
  if (!operation) {
    throw new AnabranchError('unknown-operation', 'There is no such operation.', {
      hint: 'List them with `anabranch operations`.',
      kind: 'not-found',
    })
  }
  if (operation.kind !== 'apply') return []
  return (await changedFiles(records.store.objects, ...treesOf(records, operation))).map(({ path }) => path)
}

/** Merges the apply's own change into the folder, backwards for an undo. Edits made since then are kept. */
export function reverseApply(
  deps: ApplyContext,
  operation: OperationRecord,
  finish: () => void,
): Promise<void> {
  const run = runOf(deps, operation.run)
  const { step: applied, modes, partial } = dataOf(operation)
  const [before, after] = treesOf(deps, operation)
  const [base, wanted] = operation.undone ? [before, after] : [after, before]

  return deps.withFolder(run, undefined, async (folder) => {
    const objects = stageObjects(deps.store.objects)
    const sides = { base, folder: folder.tree, branch: wanted }
    const { tree, changes, conflicts } = await mergeSides(deps, objects, sides, {
      areSeparate: folder.areSeparate,
    })
    const plan = await planWrites(folder.path, deps.store.home, changes)
    const paths = conflicts.map(({ path }) => path)
    if (!tree || plan.obstacles.length > 0) throw refusal(operation, paths, plan.obstacles)
    objects.commit()
    const links =
      operation.undone || partial
        ? { parent: keepSnapshot(deps, run, folder.tree), merged: partial ? [] : [applied] }
        : withoutApply(deps, run, applied)
    const record = (id: StepId) => {
      finish()
      addFolderStep(deps, run, { id, name: operation.undone ? 'Redo' : 'Undo', tree, ...links })
    }
    await writeAndRecord(deps, plan, record, operation.undone ? [] : modes)
  })
}
