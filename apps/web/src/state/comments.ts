import type { BranchId, Hash } from '@anabranch/core'
import { useDraft } from '../data/drafts.ts'

/** A line of one version of a file. A comment on it shows in every diff that has that version. */
export interface FileLine {
  path: string
  version: Hash
  line: number
  removed: boolean
}

export interface LineComment extends FileLine {
  /** The line itself, by which the agent finds it after the file has changed. */
  code: string
  text: string
}

const NONE: readonly LineComment[] = []
const LONGEST_QUOTE = 300

export const isAt = (a: FileLine, b: FileLine) =>
  a.line === b.line && a.version === b.version && a.path === b.path && a.removed === b.removed

/** The comments on a branch's changes that have not been sent. They survive a reload. */
export const useComments = (branch: BranchId) => useDraft(`comments.${branch}`, NONE)

export const written = (comments: readonly LineComment[]) =>
  comments
    .filter(({ text }) => text.trim() !== '')
    .sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line)

export const lineName = ({ path, line, removed }: FileLine) => `${path}:${line}${removed ? ' (removed)' : ''}`

/** What the agent is told. */
export function reviewPrompt(comments: readonly LineComment[]): string {
  const each = comments.map(
    (comment) =>
      `${lineName(comment)}\n> ${comment.code.trim().slice(0, LONGEST_QUOTE)}\n${comment.text.trim()}`,
  )
  const lead = 'Address these review comments. Each quotes its line, whose number may have changed since.'
  return [lead, ...each].join('\n\n')
}
