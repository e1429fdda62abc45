import { pace } from '@anabranch/concurrency'
import type { Hash } from '@anabranch/core'
import {
  checkObject,
  type FileChange,
  fromRawText,
  inBatches,
  isLarge,
  type PlacedFile,
  storeFile,
  tabulateChanges,
  withChanges,
} from '@anabranch/trees'
import { aboutFile, runMergeJob } from '../content/jobs.ts'
import { isHunk } from '../content/lines.ts'
import { withConflictMarkers } from '../terms/markers.ts'
import type { Conflict, TreeMerge } from '../terms/types.ts'
import { valueAt } from '../terms/versions.ts'
import { mergeBySyntax } from './by-syntax.ts'
import { settleClashes } from './clashes.ts'
import { fileKey, type TreeContext } from './context.ts'
import { type FileConflict, firstFile, mergeFile, toSegment } from './file.ts'
import { identifyFiles } from './identity.ts'
import { keepTargetLockFiles } from './lock-files.ts'
import { isDependencyManifest } from './manifests.ts'
import { followMovedFolders } from './moved-folders.ts'
import { resolveFile } from './resolve.ts'
import { type Slot, settledFile } from './slot.ts'

const EDITS_PER_TURN = 2000

const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : Number(a.path > b.path))

export async function mergeVersions(context: TreeContext): Promise<TreeMerge> {
  const { table, slots, syntax } = await mergeEachFile(context)
  const mayAssume = Boolean(context.betweenBranches && !context.byLine)
  const lockFiles = mayAssume ? keepTargetLockFiles(context, slots) : []
  const resolved: TreeMerge['resolved'] = []
  for (const slot of slots) {
    if (!('dispute' in slot.outcome)) continue
    const { dispute } = slot.outcome
    const decision = context.decide(dispute.conflict)
    if (!decision) continue
    slot.outcome = { file: resolveFile(context, dispute, decision.resolution) }
    resolved.push({ ...dispute.conflict, by: decision.by })
  }
  const movedFolders = await followMovedFolders(context, table, slots, mayAssume)
  const conflicts: Conflict[] = []
  for (const { conflict, decision } of settleClashes(context, slots)) {
    if (decision) resolved.push({ ...conflict, by: decision.by })
    else conflicts.push(conflict)
  }
  for (const { outcome } of slots) if ('dispute' in outcome) conflicts.push(outcome.dispute.conflict)

  const changes = changesToTarget(slots)
  await verifyArrivals(context, changes)
  const draft = await writeTree(context, changes)
  // A lock file's own warning already asks for an install.
  const manifests = changes.filter(
    ({ path }) => isDependencyManifest(path) && !lockFiles.some((kept) => kept.path === path),
  )
  return {
    tree: conflicts.length === 0 ? draft : null,
    draft,
    changes,
    conflicts: conflicts.sort(byPath),
    resolved: resolved.sort(byPath),
    combined: slots.flatMap(combinedFile).sort(byPath),
    bySyntax: syntax.places.sort(byPath),
    warnings: [
      ...manifests.map(({ path }) => ({ kind: 'dependency-manifest' as const, path })),
      ...lockFiles.sort(byPath),
      ...movedFolders,
      ...syntax.warnings.sort(byPath),
      ...changes
        .filter(({ after }) => after?.leftOut)
        .map(({ path }) => ({ kind: 'left-out' as const, path })),
    ],
  }
}

/**
 * Merges several best common ancestors into one base. Where they conflict, the base gets content that no side
 * can have, so that sides which settled the conflict differently conflict again.
 */
export async function mergeIntoBase(inputs: Omit<TreeContext, 'decide'>): Promise<Hash> {
  const context: TreeContext = {
    ...inputs,
    decide({ sides }) {
      const folder = sides.find(({ entry }) => entry?.type === 'directory')
      return { resolution: folder ? { kind: 'take', side: folder.side } : { kind: 'delete' }, by: 'rule' }
    },
  }
  const { slots } = await mergeEachFile(context)
  for (const slot of slots) {
    if ('dispute' in slot.outcome) slot.outcome = { file: undecidedFile(context, slot.outcome.dispute) }
  }
  settleClashes(context, slots)
  return writeTree(context, changesToTarget(slots))
}

function undecidedFile(
  { objects, sideIds }: TreeContext,
  { conflict, pieces, mode }: FileConflict,
): PlacedFile | null {
  const { kind, path, base, fingerprint } = conflict
  if (kind === 'edit-delete' || kind === 'rename-delete' || kind === 'rename-rename' || kind === 'mode')
    return base
  const text = pieces?.some(isHunk)
    ? withConflictMarkers(pieces.map((piece) => toSegment(piece, sideIds)))
    : `\0${fingerprint}`
  return { path, entry: storeFile(objects, fromRawText(text), firstFile(mode).entry.type) }
}

async function mergeEachFile(context: TreeContext) {
  const table = await tabulateChanges(context.objects, context.trees.values)
  const slots: Slot[] = []
  for (const versions of await identifyFiles(context, table)) {
    slots.push({ versions, outcome: await mergeFile(context, versions) })
    await pace()
  }
  return { table, slots, syntax: await mergeBySyntax(context, slots) }
}

function combinedFile({ outcome }: Slot): TreeMerge['combined'] {
  return 'file' in outcome && outcome.file && outcome.by ? [{ path: outcome.file.path, by: outcome.by }] : []
}

function changesToTarget(slots: readonly Slot[]): FileChange[] {
  const changes: FileChange[] = []
  for (const slot of slots) {
    const old = valueAt(slot.versions, 0)
    const now = settledFile(slot)
    if (now === undefined || fileKey(old) === fileKey(now)) continue
    const stays = old?.path === now?.path
    if (old && !stays) changes.push({ path: old.path, before: old.entry, after: null })
    if (now) changes.push({ path: now.path, before: old && stays ? old.entry : null, after: now.entry })
  }
  return changes.sort(byPath)
}

/** In path order, a file is removed before the files that take its name as a folder arrive. */
async function writeTree({ objects, trees }: TreeContext, changes: readonly FileChange[]): Promise<Hash> {
  let tree = valueAt(trees, 0)
  for (let start = 0; start < changes.length; start += EDITS_PER_TURN) {
    await pace()
    tree = withChanges(objects, tree, changes.slice(start, start + EDITS_PER_TURN))
  }
  return tree
}

/** Most files land by their hash alone, and a damaged one must not reach the target unread. */
async function verifyArrivals(
  { objects, signal }: TreeContext,
  changes: readonly FileChange[],
): Promise<void> {
  const arrivals = changes.flatMap(({ path, after }) => (after ? [{ path, entry: after }] : []))
  for (const { path, entry } of arrivals.filter(({ entry }) => isLarge(entry))) {
    await checkObject(objects, entry.hash).catch((thrown) => {
      throw aboutFile(path, thrown)
    })
  }
  const small = arrivals.filter(({ entry }) => !isLarge(entry))
  for (const batch of inBatches(small, ({ entry }) => entry.size)) {
    await runMergeJob(
      objects,
      batch.map(({ entry }) => entry),
      'verifyFiles',
      batch,
      { signal },
    )
  }
}
