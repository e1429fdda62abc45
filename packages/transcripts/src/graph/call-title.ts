import type { Frozen, ToolUseBlock } from '@anabranch/core'

/** The fields that say most about a call, across the agents' tools. */
const SUBJECTS = ['command', 'cmd', 'pattern', 'file_path', 'path', 'query', 'url', 'description', 'input']

export function titleOfCall({ name, input }: Frozen<ToolUseBlock>, cwd: string | null): string {
  const given = SUBJECTS.map((field) => input[field]).find(Boolean)
  const subject = Array.isArray(given) ? given.filter((word) => typeof word === 'string').join(' ') : given
  if (typeof subject !== 'string') return name
  const start = subject.slice(0, 500).replace(/^\*\*\* Begin Patch\n\*\*\* /, '')
  return `${name} ${cwd ? start.replaceAll(`${cwd}/`, '') : start}`
}
