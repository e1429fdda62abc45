import { demand, demandFields, demandObjects, isObject } from '../protocol/failure.ts'
import { blocksOf, type WireBlock } from '../protocol/wire.ts'
import { SAFE_NAME } from './parameters.ts'

const FIELDS: Record<string, string[]> = {
  text: ['type', 'text', 'citations', 'cache_control'],
  image: ['type', 'source', 'cache_control'],
  tool_use: ['type', 'id', 'name', 'input', 'caller', 'toolset_name', 'cache_control'],
  tool_result: ['type', 'tool_use_id', 'content', 'is_error', 'status', 'toolset_name', 'cache_control'],
  server_tool_use: ['type', 'id', 'name', 'input', 'caller', 'cache_control'],
  web_search_tool_result: ['type', 'tool_use_id', 'content', 'caller', 'cache_control'],
  thinking: ['type', 'thinking', 'signature'],
  redacted_thinking: ['type', 'data'],
  tool_addition: ['type', 'tool', 'cache_control'],
  tool_removal: ['type', 'tool', 'cache_control'],
}

const ALLOWED_TYPES = {
  system: ['text'],
  'mid-conversation system': ['text', 'tool_addition', 'tool_removal'],
  user: ['text', 'image', 'tool_result'],
  assistant: [
    'text',
    'tool_use',
    'thinking',
    'redacted_thinking',
    'server_tool_use',
    'web_search_tool_result',
  ],
  tool_result: ['text', 'image'],
}

export function checkContent(
  content: string | WireBlock[],
  path: string,
  holder: keyof typeof ALLOWED_TYPES,
): void {
  if (typeof content !== 'string') demandObjects(content, path)
  blocksOf(content).forEach((block, index) => {
    const at = `${path}.${index}`
    demand(
      ALLOWED_TYPES[holder].includes(block.type),
      at,
      `"${block.type}" is not allowed in ${holder} content`,
    )
    demandFields(block, at, FIELDS[block.type] ?? [])
    demand(
      holder !== 'tool_result' || !block.cache_control,
      at,
      'cache_control may not be inside a tool_result',
    )
    checkBlock(block, at)
  })
}

function checkBlock(block: WireBlock, path: string): void {
  if (block.type === 'text') {
    demand(typeof block.text === 'string' && /\S/.test(block.text), path, 'text must contain non-whitespace')
    // With the u flag, only a surrogate that lacks its partner matches.
    demand(!/\p{Surrogate}/u.test(block.text), path, 'the body is not valid JSON: lone surrogate in string')
  } else if (block.type === 'tool_use') {
    demand(SAFE_NAME.test(block.id ?? ''), `${path}.id`, `String should match ${SAFE_NAME.source}`)
    demand(typeof block.name === 'string' && block.name !== '', `${path}.name`, 'Field required')
    demand(isObject(block.input), `${path}.input`, 'Input should be an object')
  } else if (block.type === 'thinking') {
    demand(typeof block.thinking === 'string', `${path}.thinking`, 'Field required')
  } else if (block.type === 'tool_result') {
    const content = block.content || []
    checkContent(content, `${path}.content`, 'tool_result')
    const onlyText = content.length > 0 && blocksOf(content).every(({ type }) => type === 'text')
    demand(!block.is_error || onlyText, path, 'an error result needs content, and text only')
  }
}
