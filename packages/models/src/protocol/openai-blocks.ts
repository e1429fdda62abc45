// What chat completions and the Responses API make of blocks alike.
import { hash } from 'node:crypto'
import { type Frozen, type ImageBlock, type ToolResultBlock, textOf } from '@anabranch/core'

const MAX_ID_LENGTH = 40

/** OpenAI refuses a longer id, which another server or an imported log may have left in the record. */
export const shortId = (id: string) =>
  id.length > MAX_ID_LENGTH ? hash('sha256', id).slice(0, MAX_ID_LENGTH) : id

export function dataUrl({ source }: Frozen<ImageBlock>): string {
  if (source.type !== 'base64') throw new Error('A request holds its images inline.')
  return `data:${source.media_type};base64,${source.data}`
}

export function resultText({ is_error, content }: Frozen<ToolResultBlock>): string {
  const hasImage = content.some(({ type }) => type === 'image')
  return (is_error ? 'Error: ' : '') + (textOf(content) || (hasImage ? 'The image follows.' : 'No output.'))
}
