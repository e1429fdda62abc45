import { mergesBySyntax } from '@anabranch/merge'
import { mergeFile } from '../harness/merge-file.ts'
import type { ConflictedFile } from './conflicts.ts'

export type Verdict = 'conflict' | 'fewer hunks' | 'identical' | 'equal' | 'added to' | 'different'

/** By words and punctuation, in no order. Separators move with the order, so they do not count. */
function compare(result: Uint8Array, committed: Buffer): Verdict {
  if (committed.equals(result)) return 'identical'
  const surplus = new Map<string, number>()
  const count = (bytes: Uint8Array, step: number) => {
    for (const token of Buffer.from(bytes)
      .toString('latin1')
      .match(/\w+|[^\s,;]/g) ?? [])
      surplus.set(token, (surplus.get(token) ?? 0) + step)
  }
  count(committed, 1)
  count(result, -1)
  const counts = [...surplus.values()]
  return counts.some((one) => one < 0) ? 'different' : counts.some(Boolean) ? 'added to' : 'equal'
}

export async function judge({ path, base, ours, theirs, committed }: ConflictedFile) {
  const { merge, result } = await mergeFile(path, [base, ours, theirs])
  let verdict: Verdict = 'different'
  // Git lists the halves of a conflict between renames apart, and one half alone is no conflict.
  if (merge.combined.length === 0) verdict = merge.bySyntax.length > 0 ? 'fewer hunks' : 'conflict'
  else if (result && committed) verdict = compare(result, committed)
  const isInReach = path.endsWith('.json') || mergesBySyntax(path)
  return { verdict, isInReach, result, merge }
}
