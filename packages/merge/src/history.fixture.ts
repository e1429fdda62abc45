import type { Hash, StepId } from '@anabranch/core'
import {
  EMPTY_TREE,
  editTree,
  type FileEntry,
  fromRawText,
  stageObjects,
  storeFile,
  toRawText,
  walkFiles,
} from '@anabranch/trees'
import type { History, StepLinks } from './ancestry.ts'
import { type MergeSource, mergeSteps, mergeTrees } from './merge.ts'
import type { MergeOptions } from './terms/types.ts'

/** Contents are raw text, a character to a byte. Null removes the file. */
export type Edits = Record<string, string | FileEntry | null>

export const objects = stageObjects()

export const file = (raw: string, type?: FileEntry['type']) => storeFile(objects, fromRawText(raw), type)

export const edited = (tree: Hash, edits: Edits) =>
  editTree(
    objects,
    tree,
    Object.entries(edits).map(([path, value]) => [path, typeof value === 'string' ? file(value) : value]),
  )

export function filesOf(tree: Hash | null): Record<string, string> {
  if (tree === null) throw new Error('The merge has conflicts.')
  return Object.fromEntries(
    [...walkFiles(objects, tree)].map(([path, { hash }]) => [path, toRawText(objects.read(hash))]),
  )
}

/** Lines `word 1` to `word 12`, with some replaced. */
export const lines = (replaced: Record<number, string> = {}, word = 'line') =>
  Array.from({ length: 12 }, (_, index) => `${replaced[index + 1] ?? `${word} ${index + 1}`}\n`).join('')

/** Merges the edits of sides `a`, `b` and so on. */
export function mergeEdits(base: Edits, [first, ...others]: [Edits, ...Edits[]], options?: MergeOptions) {
  const start = edited(EMPTY_TREE, base)
  const sources = others.map((edits, index) => ({ id: 'bcdefgh'.charAt(index), tree: edited(start, edits) }))
  return mergeTrees(objects, start, [{ id: 'a', tree: edited(start, first) }, ...sources], options)
}

/** A run whose clock goes backwards, since a merge must not rely on it. */
export function newRun(files: Edits, clock = (count: number) => -count) {
  const steps = new Map<StepId, StepLinks>()
  const history: History = { start: edited(EMPTY_TREE, files), step: (id) => steps.get(id) as StepLinks }
  const treeOf = (id: StepId | null) => (id ? history.step(id).tree : history.start)

  function step(parent: StepId | null, edits: Edits = {}, links: Partial<StepLinks> = {}): StepId {
    const id = `s${steps.size}` as StepId
    const from = treeOf(parent ?? links.base ?? null)
    const tree = Object.keys(edits).length > 0 ? edited(from, edits) : from
    const depth = parent ? history.step(parent).depth + 1 : 1
    steps.set(id, {
      parent,
      base: null,
      merged: [],
      reads: [],
      tree,
      depth,
      createdAt: clock(steps.size),
      ...links,
    })
    return id
  }

  const merge = (target: StepId, sources: readonly (StepId | MergeSource)[], options?: MergeOptions) =>
    mergeSteps(
      objects,
      history,
      { id: target, head: target },
      sources.map((head) => (typeof head === 'string' ? { id: head, head } : head)),
      options,
    )

  async function land(target: StepId, sources: readonly (StepId | MergeSource)[], options?: MergeOptions) {
    const { tree, mergedHeads } = await merge(target, sources, options)
    if (tree === null) throw new Error('The merge has conflicts.')
    return step(target, {}, { tree, merged: mergedHeads })
  }

  return { history, root: step(null), step, treeOf, merge, land }
}
