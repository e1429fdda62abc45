import type { Branch, Operation, RunId } from '@anabranch/core'
import { readDraft, writeDraft } from '../data/drafts.ts'

interface Deletion {
  label: string
  at: number
}

export const noteDeletion = ({ run, label }: Branch) =>
  writeDraft(`deleted.${run}`, { label, at: Date.now() } satisfies Deletion)

/** A delete is no operation. This is the branch's label, if one was deleted after the run's latest operation. */
export function deletedAfter(run: RunId, latest: Operation | undefined): string | undefined {
  const deletion = readDraft(`deleted.${run}`) as Deletion | undefined
  return deletion && deletion.at > (latest?.createdAt ?? 0) ? deletion.label : undefined
}
