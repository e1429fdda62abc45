import { stripVTControlCharacters } from 'node:util'
import type { Block, Branch, Frozen, Step, ToolUseBlock } from '@anabranch/core'

export interface ChangedFile {
  readonly path: string
  readonly status: string
  readonly added: number
  readonly removed: number
  /** A unified diff's lines, or none where the file is not text or the change is too large to show. */
  readonly lines: readonly string[]
}

/** A step as a reader sees it. Images hold their bytes. */
export interface ExportedStep extends Pick<Step, 'id' | 'kind' | 'name' | 'alias' | 'detail'> {
  readonly blocks: Frozen<Block[]>
  /** On a tool step: the call that it answers. */
  readonly call?: Frozen<ToolUseBlock>
  /** On a reply: the calls that no step of the export answers. */
  readonly unanswered: readonly Frozen<ToolUseBlock>[]
  readonly files: readonly ChangedFile[]
}

export const SPEAKERS: Record<Step['kind'], string> = {
  prompt: 'Prompt',
  reply: 'Reply',
  tool: 'Tool',
  merge: 'Merge',
  edit: 'Edit',
  summary: 'Summary of the conversation so far',
}

/** The engine's tags around a merge or an edit are for the model. */
export const withoutTags = (text: string) => text.replace(/^<(merge|edit|update)>\n(.*)\n<\/\1>$/s, '$2')

export const stateOf = (branch: Branch) => branch.result?.verdict ?? branch.status

/** A command stands alone. Any other input is a line per field, with its text unescaped. */
export function inputText({ input }: Frozen<ToolUseBlock>): string {
  const fields = Object.entries(input)
  if (fields.length === 1 && typeof input.command === 'string') return input.command
  return fields
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value)
      return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`
    })
    .join('\n')
}

/** Colours and other terminal codes mean nothing in a document. */
export const withoutControls = (text: string) => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '')
