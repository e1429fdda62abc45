import type { MergeWarning as Finding, TreeMerge } from '@anabranch/merge'
import type { FileChange } from '@anabranch/trees'

/** What is found about a merge that does not stop it. */
export type Warning = Finding | { kind: 'ignored-artifact'; path: string; side: string }

const MOST_LISTED = 60

const OPENING = '<merge>\nWork from other branches was merged into this one.'
const FACTS = '\n\nIn your files, '

export function describeWarning(
  warning: Warning,
  name: (side: string) => string,
  setupCommand?: string,
): string {
  const { path } = warning
  switch (warning.kind) {
    case 'stale-read':
      return `${path} was read by ${name(warning.side)}, which has not seen the change that ${name(warning.by)} made to it.`
    case 'dependency-manifest':
      if (setupCommand) return `${path} changed, so the setup command installs the dependencies again.`
      return `${path} changed. Installed dependencies are ignored files and are not merged, so install them again.`
    case 'left-behind':
      return `${path} was added by ${name(warning.side)} to a folder that ${name(warning.by)} moved or removed.`
    case 'followed-folder':
      return `${path} was added by ${name(warning.side)} as ${warning.from}, and went along with the folder that ${name(warning.by)} moved. Check the paths that refer to it.`
    case 'lock-file':
      return `${path} conflicted, and is as ${name(warning.side)} has it. ${setupCommand ? 'The setup command renews it.' : 'Install the dependencies again to renew it.'}`
    case 'duplicate-definition':
      return `${path} now defines ${warning.name} twice.`
    case 'not-parsed':
      return `${path} was merged by line alone, because ${warning.reason}.`
    case 'left-out':
      return `${path} could not be recorded, so its content is not merged. Make it again, or add it to .gitignore.`
    case 'ignored-artifact':
      return `${path}, an artifact of ${name(warning.side)}, is an ignored file and is not merged.`
  }
}

function listed(heading: string, lines: readonly string[]): string {
  if (lines.length === 0) return ''
  const rest = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : []
  return [heading, ...[...lines.slice(0, MOST_LISTED), ...rest].map((line) => `- ${line}`)].join('\n')
}

const describeChange = ({ path, before, after }: FileChange) =>
  `${path} (${before && after ? 'edited' : after ? 'added' : 'deleted'})`

/** All that the target is told. It holds no id, date or order of arrival. */
export function writeMessage(knowledge: string, merge: TreeMerge, warnings: readonly string[]): string {
  const facts = [
    listed('the merge changed:', merge.changes.map(describeChange)) || 'the merge changed nothing.',
    listed(
      'These had conflicts, so some changes to them may be gone. Read them before you rely on them:',
      merge.resolved.map(({ path }) => path),
    ),
    listed('Take care:', warnings),
  ].filter(Boolean)
  const told = knowledge.trim() && `\n\n${knowledge.trim()}`
  // A source's words must not be able to end the block, and so pass for the user's.
  const body = `${told}${FACTS}${facts.join('\n\n')}`.replace(/<(?=\/merge)/gi, '&lt;')
  return `${OPENING}${body}\n</merge>`
}

/** What an earlier merge's message said that its sources had learned. */
export const knowledgeIn = (message: string) =>
  message.startsWith(OPENING) ? message.slice(OPENING.length, message.lastIndexOf(FACTS)).trim() : undefined
