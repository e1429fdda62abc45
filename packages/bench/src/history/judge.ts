import { mergesBySyntax } from '@anabranch/merge'
import { mergeFile } from '../harness/merge-file.ts'
import type { ConflictedFile } from './conflicts.ts'

export type Verdict = 'conflict' | 'fewer hunks' | 'identical' | 'equal' | 'different'

/** Words and punctuation, in no order. Separators move with the order, so they do not count. */
const tokensOf = (bytes: Uint8Array) =>
  Buffer.from(bytes)
    .toString('latin1')
    .match(/\w+|[^\s,;]/g)
    ?.sort()
    .join(' ')

export async function judge({ path, base, ours, theirs, committed }: ConflictedFile) {
  const { merge, result } = await mergeFile(path, [base, ours, theirs])
  let verdict: Verdict = 'different'
  // Git lists the halves of a conflict between renames apart, and one half alone is no conflict.
  if (merge.combined.length === 0) verdict = merge.bySyntax.length > 0 ? 'fewer hunks' : 'conflict'
  else if (result && committed?.equals(result)) verdict = 'identical'
  else if (result && committed && tokensOf(committed) === tokensOf(result)) verdict = 'equal'
  const isInReach = Boolean(base && ours && theirs) && (path.endsWith('.json') || mergesBySyntax(path))
  return { verdict, isInReach, result, merge }
}
