import { type BranchRecord, counted } from '@anabranch/core'
import type { ToolAnswer } from './drafts.ts'

const MAX_SUMMARY = 20_000
const MAX_FILES = 100

/** What a parent learns of its children: how each ended, and nothing of how it got there. `files` are each one's changes. */
export function reportChildren(
  children: readonly BranchRecord[],
  files: readonly string[][] = [],
): ToolAnswer {
  const results = children.map(({ number, label, status, result, changes }, index) => ({
    branch: number,
    label,
    verdict: result?.verdict ?? status,
    summary:
      result && result.summary.length > MAX_SUMMARY
        ? `${result.summary.slice(0, MAX_SUMMARY)} [cut]`
        : result?.summary,
    reason: result?.reason?.message,
    output: result?.output,
    artifacts: result?.artifacts ?? [],
    options: result?.options,
    changedFiles: changes?.files,
    files: files[index]?.slice(0, MAX_FILES),
  }))
  const done = results.filter(({ verdict }) => verdict === 'done').length
  const badge = done === results.length ? `${done} done` : `${done} of ${counted(results.length, 'task')}`
  return { content: JSON.stringify(results, null, 1), detail: { badge } }
}
