import type { Hash, ObjectStore } from '@anabranch/core'
import { hashBytes, type PlacedFile } from '@anabranch/trees'
import type { Conflict, MergeOptions, Resolution } from '../terms/types.ts'
import type { Versions } from '../terms/versions.ts'

/** One file through its renames: where each version has it, and what it holds there. */
export type FileVersions = Versions<PlacedFile | null>

export interface Decision {
  readonly resolution: Resolution
  readonly by: 'resolution' | 'rule'
}

export interface TreeContext
  extends Pick<MergeOptions, 'byLine' | 'betweenBranches' | 'areSeparate' | 'signal'> {
  readonly objects: ObjectStore
  /** The first side is the target. */
  readonly trees: Versions<Hash>
  readonly sideIds: readonly string[]
  /** Null leaves the conflict open. */
  decide(conflict: Conflict): Decision | null
  /** Whether the user wants this line conflict as it is. */
  keepsConflict?(conflict: Conflict): boolean
}

export const fileKey = (file: PlacedFile | null) =>
  file && `${file.entry.type} ${file.entry.hash} ${file.path}`

export function withFingerprint(
  conflict: Omit<Conflict, 'fingerprint'>,
  bases: readonly (PlacedFile | null)[],
): Conflict {
  const sides = conflict.sides.map(({ side, path, entry, involved }) =>
    JSON.stringify([side, path, entry?.type, entry?.hash, involved]),
  )
  const inputs = [conflict.kind, conflict.path, sides.sort(), [...new Set(bases.map(fileKey))].sort()]
  return { ...conflict, fingerprint: hashBytes(Buffer.from(JSON.stringify(inputs))) }
}
