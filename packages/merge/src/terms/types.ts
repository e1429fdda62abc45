import type { Hash } from '@anabranch/core'
import type { Entry, FileChange, PlacedFile } from '@anabranch/trees'

// A side goes by the id that the caller gave it, such as a branch's. Everything here is plain JSON.

export type ConflictKind =
  | 'content'
  | 'add-add'
  | 'edit-delete'
  | 'rename-delete'
  | 'rename-rename'
  | 'file-directory'
  | 'binary'
  | 'too-large'
  | 'symlink'
  /** A file on one side and a symlink on another. */
  | 'type'
  /** The same content, executable on only one side. */
  | 'mode'

export interface ConflictSide {
  side: string
  /** Differs from the conflict's path where a rename is involved. */
  path: string
  entry: Entry | null
  /** False for a side that has no part in the disagreement. */
  involved: boolean
}

/** A side that a hunk does not list left those lines alone. */
export interface Hunk {
  kind: 'conflict'
  base: string
  sides: { side: string; text: string }[]
}

export type Segment = { kind: 'clean'; text: string } | Hunk

export interface Conflict {
  /** No two conflicts of one merge share a path. */
  path: string
  kind: ConflictKind
  /** Of all that the conflict depends on. While it stays the same, a resolution stays valid. */
  fingerprint: Hash
  base: PlacedFile | null
  sides: ConflictSide[]
  /** The whole file in order, or null where there are no conflicting lines to choose from. */
  segments: Segment[] | null
  /** False if `segments` lost bytes in decoding. Choosing sides is exact all the same; editing is not. */
  utf8: boolean
}

/** The listed sides' lines in that order (none removes the hunk), the base's lines, or new text. */
export type HunkChoice = { sides: readonly string[] } | { base: true } | { text: string }

/** `path` picks among the sides' paths where they disagree on that too. It defaults to the first of them. */
export type Resolution =
  /** Settles only what conflicts: the other sides' clean edits to the file stay. */
  | { kind: 'take'; side: string }
  /** One choice for each hunk, in order. */
  | { kind: 'hunks'; choices: readonly HunkChoice[]; path?: string }
  /** The whole file, as an object that the caller has written. */
  | { kind: 'content'; content: Hash; path?: string }
  | { kind: 'delete' }

export interface MergeOptions {
  /** By conflict fingerprint. One that matches no conflict is left unused. */
  resolutions?: Readonly<Record<string, Resolution>>
  /** Takes this side in each conflict that has no resolution, provided it has a part in every hunk. */
  prefer?: string
  /** Keeps every side's lines in each conflict that is only about lines. `prefer` then settles the rest. */
  takeAll?: boolean
  /** Fingerprints of conflicts that someone is working on, which neither rule settles. */
  undecided?: readonly string[]
  /** Nothing is parsed, and `betweenBranches` has no effect. JSON still merges by key. */
  byLine?: boolean
  /** Files that keep their line conflict, though syntax or the rule for lock files would settle it. */
  reopen?: readonly string[]
  /**
   * New files follow a moved folder, and a lock file that conflicts is the target's. Both come with a warning
   * and can be undone on a branch, so leave it off when the result goes to the user's own files.
   */
  betweenBranches?: boolean
  /** Whether two paths are known to be different files, so that likeness does not make one a rename of the other. */
  areSeparate?: (one: string, other: string) => Promise<boolean>
  signal?: AbortSignal
}

export type MergeWarning =
  /** The merge changes it, and installed dependencies are ignored files, which are not merged. */
  | { kind: 'dependency-manifest'; path: string }
  /** It could not be recorded, so only its name arrives. */
  | { kind: 'left-out'; path: string }
  /** `side` added the file to a folder that `by` moved or removed. */
  | { kind: 'left-behind'; path: string; side: string; by: string }
  /** `side` added the file at `from`, in a folder that `by` moved, and it went along. */
  | { kind: 'followed-folder'; path: string; from: string; side: string; by: string }
  /** The sides' versions conflict, so it is as `side` has it, and installing must renew it. */
  | { kind: 'lock-file'; path: string; side: string }
  /** The lines merge, but define the name twice. */
  | { kind: 'duplicate-definition'; path: string; name: string }
  /** It is in a known language, but was merged by line alone. */
  | { kind: 'not-parsed'; path: string; reason: string }
  /** `side` read the file, and has not seen the change that `by` made to it. */
  | { kind: 'stale-read'; path: string; side: string; by: string }

/** Lines that conflict, and that syntax merged. */
export interface SyntaxPlace extends Pick<Hunk, 'base' | 'sides'> {
  path: string
  /** From 1. Any hunks that are left above it count with the target's lines. */
  line: number
  lineCount: number
  text: string
}

export interface TreeMerge {
  /** Null while any conflict is open. */
  tree: Hash | null
  /** The same tree, or what is settled so far: files in conflict are as the target has them. */
  draft: Hash
  /** From the target to `draft`. Every `after` has been read and verified. */
  changes: FileChange[]
  conflicts: Conflict[]
  resolved: (Conflict & { by: 'resolution' | 'rule' })[]
  /** Files that hold several sides' edits, combined without a conflict. */
  combined: { path: string; by: 'line' | 'key' | 'syntax' }[]
  /** By path and line. Such a file may have other hunks that still conflict. */
  bySyntax: SyntaxPlace[]
  warnings: MergeWarning[]
}
