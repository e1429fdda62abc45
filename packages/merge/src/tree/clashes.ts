import { ancestorsOf, entryAt, type PlacedFile, storeFile } from '@anabranch/trees'
import type { Conflict, Resolution } from '../terms/types.ts'
import { anchorOf, narrow, sideValues, valueAt } from '../terms/versions.ts'
import { type Decision, type TreeContext, withFingerprint } from './context.ts'
import { checkContent, invalidResolution, resolveFile, sideIndex } from './resolve.ts'
import type { Slot } from './slot.ts'

/** The merged tree would have a file at `path`, and files below it. */
interface Clash {
  readonly path: string
  readonly file: Slot
  readonly below: Set<Slot>
}

/** Finds where a file meets a directory, and settles the slots there or holds them back. */
export function settleClashes(
  context: TreeContext,
  slots: readonly Slot[],
): { conflict: Conflict; decision: Decision | null }[] {
  const reports = new Map<string, { conflict: Conflict; decision: Decision | null }>()
  const movedBack = new Set<Slot>()
  for (let clashes = findClashes(slots); clashes.length > 0; clashes = findClashes(slots)) {
    for (const clash of clashes) {
      const conflict = describeClash(context, clash)
      const decision = context.decide(conflict)
      reports.set(clash.path, { conflict, decision })
      if (decision) resolveClash(context, clash, conflict, decision.resolution, movedBack)
      else {
        clash.file.outcome = { held: true }
        for (const slot of clash.below) if ('file' in slot.outcome) slot.outcome = { held: true }
      }
    }
  }
  return [...reports.values()]
}

/** A file in conflict may end up wherever a side has it. */
function claimedPaths({ outcome }: Slot): string[] {
  if ('held' in outcome) return []
  const files = 'file' in outcome ? [outcome.file] : sideValues(outcome.dispute.location)
  return files.flatMap((file) => file?.path ?? [])
}

function findClashes(slots: readonly Slot[]): Clash[] {
  const claims = new Map(slots.flatMap((slot) => claimedPaths(slot).map((path) => [path, slot] as const)))
  const clashes = new Map<string, Clash>()
  for (const [claimed, slot] of claims) {
    const path = ancestorsOf(claimed).findLast((folder) => claims.has(folder) && claims.get(folder) !== slot)
    if (path === undefined) continue
    const clash = clashes.get(path) ?? { path, file: claims.get(path) as Slot, below: new Set() }
    clash.below.add(slot)
    clashes.set(path, clash)
  }
  return [...clashes.values()]
}

function describeClash({ objects, trees, sideIds }: TreeContext, { path }: Clash): Conflict {
  const entries = { ...trees, values: trees.values.map((tree) => entryAt(objects, tree, path)) }
  const standing = narrow(entries, (entry) => entry && entry.type + entry.hash)
  const sides = sideIds.map((side, index) => {
    const entry = valueAt(entries, index)
    return { side, path, entry, involved: entry !== null && standing.sides.includes(index) }
  })
  const old = valueAt(entries, anchorOf(standing))
  const base = old && old.type !== 'directory' ? { path, entry: old } : null
  return withFingerprint({ path, kind: 'file-directory', base, sides, segments: null, utf8: true }, [base])
}

function resolveClash(
  context: TreeContext,
  clash: Clash,
  conflict: Conflict,
  resolution: Resolution,
  movedBack: Set<Slot>,
) {
  const { path, file, below } = clash
  if (resolution.kind === 'hunks') {
    throw invalidResolution(
      path,
      'it is a file on one side and a folder on another',
      'Take a side, or delete it.',
    )
  }
  const side = resolution.kind === 'take' ? sideIndex(context.sideIds, resolution.side) : null
  const taken = side === null ? undefined : conflict.sides[side]?.entry?.type

  // A file that a rename brought here moves back to the chosen side's path, at most once, so the loop ends.
  const remove = (slot: Slot) => {
    const own: PlacedFile | null = side === null || movedBack.has(slot) ? null : valueAt(slot.versions, side)
    const elsewhere = own && !`${own.path}/`.startsWith(`${path}/`) ? own : null
    if (elsewhere) movedBack.add(slot)
    slot.outcome = { file: elsewhere }
  }

  if (taken !== 'directory') below.forEach(remove)
  if (resolution.kind === 'content') {
    const bytes = context.objects.read(resolution.content)
    checkContent(context, conflict, bytes)
    file.outcome = { file: { path, entry: storeFile(context.objects, bytes) } }
  } else if (taken === undefined || taken === 'directory') remove(file)
  else if ('dispute' in file.outcome)
    file.outcome = { file: resolveFile(context, file.outcome.dispute, resolution) }
}
