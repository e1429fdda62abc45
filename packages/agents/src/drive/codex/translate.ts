import { type Block, type Frozen, type Message, type PromptBlock, textOf } from '@anabranch/core'

const urlOf = ({ source }: Frozen<Extract<PromptBlock, { type: 'image' }>>) =>
  source.type === 'base64' ? `data:${source.media_type};base64,${source.data}` : ''

/** A prompt as the input of a turn. */
export const inputOf = (prompt: Frozen<PromptBlock[]>) =>
  prompt.map((block) =>
    block.type === 'text' ? { type: 'text', text: block.text } : { type: 'image', url: urlOf(block) },
  )

const partOf = (block: Frozen<PromptBlock>) =>
  block.type === 'text'
    ? { type: 'input_text', text: block.text }
    : { type: 'input_image', image_url: urlOf(block) }

function itemOf(role: Message['role'], block: Frozen<Block>): object[] {
  switch (block.type) {
    case 'text':
    case 'image': {
      const part = role === 'user' ? partOf(block) : { type: 'output_text', text: textOf([block]) }
      return [{ type: 'message', role, content: [part] }]
    }
    case 'tool_use':
      return [
        {
          type: 'function_call',
          call_id: block.id,
          name: block.name,
          arguments: JSON.stringify(block.input),
        },
      ]
    case 'tool_result': {
      const hasImage = block.content.some(({ type }) => type === 'image')
      const output = hasImage ? block.content.map(partOf) : textOf(block.content)
      return [{ type: 'function_call_output', call_id: block.tool_use_id, output }]
    }
    default:
      return []
  }
}

/** Another agent's conversation as items of the Responses API. */
export const translateMessages = (messages: Frozen<Message[]>) =>
  messages.flatMap(({ role, content }) => content.flatMap((block) => itemOf(role, block)))
