import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore, StepId } from '@anabranch/core'
import { changedFiles, entryAt, type FileChange, sameEntry } from '@anabranch/trees'
import type { Ancestry } from './ancestry.ts'
import type { MergeWarning } from './terms/types.ts'
import { baseBetween, type Versions, valueAt } from './terms/versions.ts'

/** Files that one side read after parting from another, which changed them into something it has not seen. */
export async function findStaleReads(
  objects: ObjectStore,
  ancestry: Ancestry,
  sides: readonly { id: string; head: StepId }[],
  trees: Versions<Hash>,
): Promise<MergeWarning[]> {
  const known = new Map<string, FileChange[]>()
  const warnings: MergeWarning[] = []
  const live = [...sides.entries()].filter(([index]) => trees.sides.includes(index))
  for (const [readerIndex, reader] of live) {
    for (const [writerIndex, writer] of live) {
      await pace()
      const reads = new Set(ancestry.stepsOnlyIn(reader.head, writer.head).flatMap(({ step }) => step.reads))
      if (reads.size === 0) continue
      const [base, tree] = [
        valueAt(trees, baseBetween(trees, readerIndex, writerIndex)),
        valueAt(trees, writerIndex),
      ]
      const changes = known.get(base + tree) ?? (await changedFiles(objects, base, tree))
      known.set(base + tree, changes)
      for (const { path, after } of changes) {
        if (
          !reads.has(path) ||
          sameEntry(after, entryAt(objects, ancestry.head(reader.head).step.tree, path))
        )
          continue
        warnings.push({ kind: 'stale-read', path, side: reader.id, by: writer.id })
      }
    }
  }
  return warnings
}
