import { pace } from '@anabranch/concurrency'
import type { Hash, IgnoredRequest, RunRecord } from '@anabranch/core'
import { changedFiles, editTree, type FileEntry, stageObjects, type TreeEdit } from '@anabranch/trees'
import { ignoredInCalls } from './conversation.ts'
import type { PrivacyDeps } from './privacy.ts'
import { MAX_SEARCH_BYTES, privateFilesOf } from './private-files.ts'
import { decode, indexPrivateText, LEFT_OUT } from './private-text.ts'

const BINARY_HUNK = /\b(?:literal|delta) \d+\n(?:[A-Za-z][!-~]{1,65}(?:\n|$))+/g

/**
 * What an export may show of a run. It looks at every step, since a merge or a child's report brings
 * text from branches that the export itself does not hold.
 */
export async function publicViewOf(deps: PrivacyDeps, run: RunRecord, request: IgnoredRequest) {
  const steps = deps.store.steps.ofRun(run.id)
  const files = await privateFilesOf(deps, run, request)
  const { direct, sources } = await ignoredInCalls(deps, run, steps, files)
  const text = await indexPrivateText([...files.sources, ...sources])
  await files.allowTracked(text)

  const objects = stageObjects(deps.store.objects)
  const trees = new Map<Hash, Hash>([[run.start.tree, run.start.tree]])
  const removed = new Map<string, string>()
  let hasCopies = false

  function allowAgents(path: string, { hash, size }: FileEntry) {
    if (text.isEmpty()) return
    text.allow(path, 'agent')
    const content = size <= MAX_SEARCH_BYTES ? decode(objects.read(hash)) : ''
    if (files.isIncluded(path)) text.allow(content, 'user')
    else if (text.copiedInto(content).length === 0) text.allow(content, 'agent')
    else hasCopies = true
  }

  /** A tree without ignored files and exact copies of them. It costs what differs from `near`, a tree seen before. */
  async function treeOf(tree: Hash, near = run.start.tree): Promise<Hash> {
    if (files.isEmpty && text.isEmpty()) return tree
    const known = trees.get(tree)
    if (known) return known
    const ignoredPathOf = files.ignoredPathIn(tree)
    const edits: TreeEdit[] = []
    for (const { path, after } of await changedFiles(objects, near, tree)) {
      await pace()
      const ignored = after && ignoredPathOf(path)
      const source =
        ignored ??
        (after && !files.isIncluded(path) ? (files.originalOf(after) ?? text.copiedInto(path)[0]) : undefined)
      if (source) removed.set(ignored ?? path, source)
      else if (after) allowAgents(path, after)
      edits.push([path, source ? null : after])
    }
    const base = await treeOf(near)
    const isWhole = base === near && removed.size === 0
    trees.set(tree, isWhole ? tree : editTree(objects, base, edits))
    return trees.get(tree) as Hash
  }

  const recorded = new Map(steps.map((step) => [step.id, step.tree]))
  for (const { tree, parent, base } of steps) {
    const before = parent ?? base
    await treeOf(tree, (before && recorded.get(before)) || undefined)
  }
  const originalOf = (hash: Hash) => files.originalOf({ hash, size: objects.read(hash).length })
  /** A binary patch is compressed, so it cannot be searched. It goes if it may be that of a private file. */
  const redactMessage = (message: string) =>
    text.redact(hasCopies || removed.size > 0 ? message.replace(BINARY_HUNK, `${LEFT_OUT}\n`) : message)
  return {
    objects,
    text,
    redactMessage,
    originalOf,
    direct,
    treeOf,
    removed: removed as ReadonlyMap<string, string>,
  }
}
