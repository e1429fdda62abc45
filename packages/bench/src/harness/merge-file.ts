import { mergeTrees } from '@anabranch/merge'
import { EMPTY_TREE, editTree, stageObjects, storeFile } from '@anabranch/trees'

/** Merges one file's versions. The result is null while it conflicts. */
export async function mergeFile(path: string, versions: readonly (Uint8Array | null)[]) {
  const objects = stageObjects()
  const treeOf = (bytes: Uint8Array | null | undefined) =>
    editTree(objects, EMPTY_TREE, bytes ? [[path, storeFile(objects, bytes)]] : [])
  const [base, ours, theirs] = versions
  const sides = [
    { id: 'ours', tree: treeOf(ours) },
    { id: 'theirs', tree: treeOf(theirs) },
  ] as const
  const baseTree = treeOf(base)
  const [start, used] = [performance.now(), process.cpuUsage()]
  const merge = await mergeTrees(objects, baseTree, sides)
  const ms = performance.now() - start
  const { user, system } = process.cpuUsage(used)
  const entry = merge.changes[0]?.after
  return {
    merge,
    ms,
    cpuMs: (user + system) / 1000,
    result: merge.tree && (entry ? objects.read(entry.hash) : (ours ?? null)),
  }
}
