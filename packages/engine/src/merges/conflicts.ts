import {
  AnabranchError,
  type BranchId,
  type ConflictDetail,
  type FileResolution,
  type HunkChoice,
  headline,
  type ResolveConflict,
} from '@anabranch/core'
import {
  type ComputedMerge,
  type Records,
  resolvePending,
  resolveSide,
  viewConflict,
  viewSegment,
} from '@anabranch/graph'
import type { Conflict, ConflictSide } from '@anabranch/merge'
import type { MergeRecord, StoredResolution } from '@anabranch/store'
import { fileAt, fileOf } from '@anabranch/trees'
import { earlierText, resolutionOf, takingAll } from './decisions.ts'
import type { MergesDeps } from './merges.ts'

export function conflictAt({ files }: ComputedMerge, path: string): Conflict {
  const wanted = path.replace(/^(\.\/)+/, '')
  const conflict = [...files.conflicts, ...files.resolved].find((each) => each.path === wanted)
  if (conflict) return conflict
  const open = files.conflicts.slice(0, 10).map((each) => each.path)
  throw new AnabranchError('no-such-conflict', `This merge has no conflict in "${headline(path, 200)}".`, {
    hint: open.length > 0 ? `It has conflicts in ${open.join(', ')}.` : 'It has none left, and can land.',
    kind: 'not-found',
  })
}

/** The conflicting file as the agent's branch has it now. Undefined if the agent was not asked about it as it stands. */
export function proposedFor({ store }: Records, { proposal }: MergeRecord, conflict: Conflict) {
  const branch =
    proposal?.conflicts.some(({ key }) => key === conflict.fingerprint) &&
    store.branches.find(proposal.branch)
  if (!proposal || !branch) return undefined
  const fileIn = (tree: ComputedMerge['head']['tree']) =>
    [conflict, ...conflict.sides].map(({ path }) => fileAt(store.objects, tree, path)).find(Boolean)
  const file = fileIn(store.steps.get(branch.head).tree)
  const bytes = file ? Buffer.from(store.objects.read(file.hash)) : null
  return { bytes, changed: file?.hash !== fileIn(proposal.start)?.hash }
}

function describeSide({ base, path: shown }: Conflict, { entry, path }: ConflictSide): string {
  if (!entry) return base ? 'deleted it' : 'has no such file'
  if (entry.type === 'directory') return 'has a folder here'
  const actions = [
    !base && 'added it',
    path !== (base?.path ?? shown) && `moved it to ${path}`,
    base && base.entry.hash !== entry.hash && 'edited it',
    entry.type !== (base?.entry.type ?? 'file') &&
      `made it ${{ file: 'a plain file', executable: 'executable', symlink: 'a symbolic link' }[entry.type]}`,
  ].filter(Boolean)
  return actions.join(' and ') || 'left it as it was'
}

export async function describeConflict(
  deps: MergesDeps,
  given: string,
  path: string,
): Promise<ConflictDetail> {
  const merge = await deps.merger.computeMerge(resolvePending(deps, given))
  const conflict = conflictAt(merge, path)
  const proposed = proposedFor(deps, merge.record, conflict)
  return {
    ...viewConflict(conflict),
    sides: conflict.sides
      .filter(({ involved }) => involved)
      .map((side) => ({
        branch: side.side as BranchId,
        version: fileOf(side.entry),
        note: describeSide(conflict, side),
      })),
    segments: conflict.segments?.map(viewSegment) ?? null,
    editable: conflict.utf8,
    proposed: proposed ? { text: proposed.bytes?.toString() ?? null, changed: proposed.changed } : null,
    resolution: resolutionOf(merge, conflict),
    draft: merge.record.drafts?.find(({ key }) => key === conflict.fingerprint)?.draft ?? null,
    earlierText: earlierText(merge.record, conflict),
  }
}

export const pinChoice = (records: Records, merge: MergeRecord, choice: HunkChoice): HunkChoice =>
  'take' in choice ? { take: choice.take.map((side) => resolveSide(records, merge, side)) } : choice

function pinSides(
  records: Records,
  merge: MergeRecord,
  conflict: Conflict,
  resolution: NonNullable<ResolveConflict['resolution']>,
): FileResolution {
  if ('takeAll' in resolution) {
    const all = takingAll(conflict)
    if (all) return all
    throw new AnabranchError('invalid-resolution', `The conflict in ${conflict.path} is not about lines.`, {
      hint: 'Take a side, give the whole content, or delete it.',
    })
  }
  if ('take' in resolution) return { take: resolveSide(records, merge, resolution.take) }
  if ('hunks' in resolution)
    return { hunks: resolution.hunks.map((choice) => pinChoice(records, merge, choice)) }
  return resolution
}

export const withResolutions = (
  merge: MergeRecord,
  added: readonly StoredResolution[],
  replaced = added.map(({ key }) => key),
): MergeRecord => ({
  ...merge,
  resolutions: [...merge.resolutions.filter(({ key }) => !replaced.includes(key)), ...added],
})

/** The change to a merge that resolves one file, or opens it again. */
export async function resolving(deps: MergesDeps, merge: MergeRecord, request: ResolveConflict) {
  const conflict = conflictAt(await deps.merger.computeMerge(merge), request.path)
  const { path, fingerprint: key } = conflict
  if (request.key !== undefined && request.key !== key) {
    throw new AnabranchError('conflict-changed', `The conflict in ${path} has changed since it was shown.`, {
      hint: 'The target has edited the file meanwhile. Look at the conflict again.',
      kind: 'conflict',
    })
  }
  const resolution = request.resolution && pinSides(deps, merge, conflict, request.resolution)
  const added = resolution ? [{ path, key, by: 'person' as const, resolution }] : []
  return (current: MergeRecord): MergeRecord => ({
    ...withResolutions(current, added, [key]),
    ...(!resolution && current.drafts && { drafts: current.drafts.filter((draft) => draft.key !== key) }),
  })
}
