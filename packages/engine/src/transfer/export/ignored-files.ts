import { posix } from 'node:path'
import type { Hash, StepRecord } from '@anabranch/core'
import { EMPTY_PROJECT_PATH, entryAt } from '@anabranch/workspace'
import { childrenOf } from '../../agents/children.ts'
import type { Engine } from '../../engine.ts'
import { callOf } from '../../record/calls.ts'
import { runOf } from '../../record/resolve.ts'
import { isOutputPath } from '../../tools/kept-output.ts'

/** A file tool reached past the tree: it read a path that is not there, or its write changed only the layers. */
export function touchedIgnoredFile(engine: Engine, step: StepRecord): boolean {
  const { objects, steps } = engine.store
  const { tool, failed, notRun } = step.detail
  if (!step.parent) return false
  if (step.reads.length > 0) return step.reads.some((path) => entryAt(objects, step.tree, path) === null)
  if (tool === 'grep' || tool === 'read_file') return !failed && !notRun && namesIgnoredPath(engine, step)
  if (tool !== 'write_file') return false
  const before = steps.get(step.parent)
  return before.tree === step.tree && before.layers !== step.layers
}

/** A search, or a read among a child's files, records no `reads`, so only its call tells where it looked. */
function namesIgnoredPath(engine: Engine, step: StepRecord): boolean {
  const { path, branch } = callOf(engine.history.at(step.id))?.input ?? {}
  if (typeof path !== 'string' || isOutputPath(path)) return false
  const root = runOf(engine, step.run).project ?? EMPTY_PROJECT_PATH
  const tree = branch === undefined ? step.tree : treeOfChild(engine, step, branch)
  return !tree || !entryAt(engine.store.objects, tree, posix.relative(root, posix.resolve(root, path)))
}

function treeOfChild(engine: Engine, step: StepRecord, given: unknown): Hash | undefined {
  const branch = engine.store.branches.find(step.branch)
  const child =
    branch &&
    childrenOf({ engine, branch }).find(({ id, number, label }) =>
      [id, number, label].includes(String(given)),
    )
  return child && engine.store.steps.get(child.head).tree
}
