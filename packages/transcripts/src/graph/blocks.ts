import type { ImageType, PromptBlock, TextBlock, ToolUseBlock } from '@anabranch/core'
import { fieldsOf, idOf, isObject, nestsDeeperThan, parseJson, stringOf } from '../input/json.ts'
import { LIMITS } from '../input/limits.ts'

export type ReplyBlock = TextBlock | ToolUseBlock

/** What every provider accepts, as base64. */
const MAX_IMAGE_CHARACTERS = 5_000_000

const IMAGE_SIGNATURES: readonly (readonly [RegExp, ImageType])[] = [
  [/^iVBORw0KGg/, 'image/png'],
  [/^\/9j\//, 'image/jpeg'],
  [/^R0lGOD/, 'image/gif'],
  [/^UklGR.{7}RUJQ/, 'image/webp'],
]

export const textBlock = (text: string): TextBlock => ({ type: 'text', text })

/** No block for blank text, which the API refuses. */
export const textBlocks = (text: unknown): TextBlock[] =>
  typeof text === 'string' && /\S/.test(text) ? [textBlock(text)] : []

export const leftOut = (what: string) => textBlock(`[${what} was left out when this log was imported.]`)

/** The bytes decide the type: the API refuses an image whose stated type is wrong. */
function imageBlock(source: unknown): PromptBlock {
  const data = stringOf(source)?.replace(/^data:[^,]{0,100},/, '') ?? ''
  const type = IMAGE_SIGNATURES.find(([signature]) => signature.test(data))?.[1]
  if (!type || data.length > MAX_IMAGE_CHARACTERS) return leftOut('An image')
  return { type: 'image', source: { type: 'base64', media_type: type, data } }
}

/** Content is a string, one part or a list of parts. */
export const partsOf = (content: unknown): unknown[] =>
  Array.isArray(content) ? content : content === null || content === undefined ? [] : [content]

/** The text and images of a user's message or a tool's output, in any of the formats. */
export function promptBlocks(content: unknown): PromptBlock[] {
  return partsOf(content).flatMap((part): PromptBlock[] => {
    if (!isObject(part)) return textBlocks(typeof part === 'string' ? part : JSON.stringify(part))
    switch (part.type) {
      case 'image':
      case 'image_url':
      case 'input_image':
        return [
          imageBlock(
            part.data ?? fieldsOf(part.source).data ?? fieldsOf(part.image_url).url ?? part.image_url,
          ),
        ]
      case 'document':
      case 'file':
      case 'input_file':
      case 'input_audio': {
        const source = fieldsOf(part.source)
        return source.type === 'text' ? textBlocks(source.data) : [leftOut('An attached file')]
      }
      case 'text':
      case 'input_text':
        return textBlocks(part.text)
      case 'encrypted_content':
        return []
      default:
        return textBlocks(typeof part.text === 'string' ? part.text : JSON.stringify(part))
    }
  })
}

export interface LoggedResult {
  readonly id: string
  readonly content: PromptBlock[]
  readonly isError: boolean
}

/** Takes the `tool_result` blocks out of a Messages API user turn. */
export function splitResults(parts: unknown[]): { results: LoggedResult[]; rest: unknown[] } {
  const results: LoggedResult[] = []
  const rest: unknown[] = []
  for (const part of parts) {
    if (isObject(part) && part.type === 'tool_result') {
      const id = idOf(part.tool_use_id) ?? ''
      results.push({ id, content: promptBlocks(part.content), isError: part.is_error === true })
    } else rest.push(part)
  }
  return { results, rest }
}

/** Arguments that are not an object, such as a patch or cut-off JSON, are kept under `input`. */
export function callBlock(id: unknown, name: unknown, given: unknown): ToolUseBlock {
  const parsed =
    typeof given === 'string' && !nestsDeeperThan(given, LIMITS.nesting) ? parseJson(given) : given
  const isAbsent = given === undefined || given === null || given === ''
  return {
    type: 'tool_use',
    id: idOf(id) ?? '',
    name: (stringOf(name) ?? 'unknown').replace(/[^\w-]/g, '_').slice(0, 64),
    input: isObject(parsed) ? parsed : isAbsent ? {} : { input: given },
  }
}

/** A reply's text and calls. Thinking is bound to a request that cannot be made again, so it is left out. */
export function replyBlocks(content: unknown): ReplyBlock[] {
  return partsOf(content).flatMap((part): ReplyBlock[] => {
    if (!isObject(part)) return textBlocks(part)
    const type = stringOf(part.type) ?? 'text'
    if (type === 'tool_use' || type === 'toolCall') {
      return [callBlock(part.id, part.name, part.input ?? part.arguments)]
    }
    if (/thinking|reasoning/.test(type)) return []
    // The provider ran these itself, and would refuse them in a request that does not declare its tools.
    if (type.endsWith('_tool_use')) return [noteOfCall(part.name, part.input)]
    if (type.endsWith('_tool_result')) return [textBlock(`[Result: ${withoutCiphertext(part.content)}]`)]
    return textBlocks(part.text ?? part.refusal)
  })
}

export const noteOfCall = (name: unknown, input: unknown) =>
  textBlock(`[Called ${stringOf(name) ?? 'a tool'}: ${withoutCiphertext(input)}]`)

const withoutCiphertext = (value: unknown) =>
  JSON.stringify(value ?? {}, (key, field: unknown) => (key.startsWith('encrypted_') ? undefined : field))
