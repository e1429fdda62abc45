import { isUtf8 } from 'node:buffer'
import type { BranchId, FileResolution, HunkChoice, SaveDraft } from '@anabranch/core'
import { type ComputedMerge, type Records, updatePending } from '@anabranch/graph'
import { type Conflict, everySideOf } from '@anabranch/merge'
import type { MergeRecord } from '@anabranch/store'

export const takingAll = (conflict: Conflict): FileResolution | null => {
  const hunks = everySideOf(conflict)?.map((take) => ({ take }))
  return hunks ? { hunks } : null
}

/** What lands for a conflict, whether it is stored or follows from a rule. */
export function resolutionOf({ record, files }: ComputedMerge, conflict: Conflict): FileResolution | null {
  if (files.conflicts.includes(conflict)) return null
  const stored = record.resolutions.find(({ key }) => key === conflict.fingerprint)?.resolution
  if (!stored) return (record.takeAll && takingAll(conflict)) || { take: record.prefer as BranchId }
  const bytes = 'base64' in stored && Buffer.from(stored.base64, 'base64')
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? { text: bytes.toString() } : stored
}

const textsIn = (choices: readonly (HunkChoice | FileResolution | null)[]): string[] =>
  choices.flatMap((choice) => {
    if (choice && 'hunks' in choice) return textsIn(choice.hunks)
    return choice && 'text' in choice ? [choice.text] : []
  })

/** What was typed for a file under conflicts that it no longer has. */
export function earlierText(
  { resolutions, drafts = [] }: MergeRecord,
  { path, fingerprint }: Conflict,
): string[] {
  const isEarlier = (work: { path: string; key: string }) => work.path === path && work.key !== fingerprint
  const texts = [
    ...textsIn(resolutions.filter(isEarlier).map(({ resolution }) => resolution)),
    ...drafts.filter(isEarlier).flatMap(({ draft }) => [...textsIn(draft.hunks), draft.whole ?? '']),
  ]
  return [...new Set(texts)].filter(Boolean)
}

/** A draft takes the place of its file's resolution, so that what was last shown is never passed over. */
export function saveDraft(records: Records, given: string, saved: SaveDraft): void {
  updatePending(records, given, (merge) => ({
    ...merge,
    resolutions: merge.resolutions.filter(({ key }) => key !== saved.key),
    drafts: [...(merge.drafts ?? []).filter(({ key }) => key !== saved.key), saved],
  }))
}
