import { digest } from './protocol/digest.ts'
import { ApiFailure } from './protocol/failure.ts'
import type { ChatBody, ChatMessage, Profile } from './protocol/profile.ts'

function refuseIf(condition: unknown, message: string, status = 400): void {
  if (condition) throw new ApiFailure(status, message)
}

const repliesOf = (messages: ChatMessage[]) => messages.filter(({ role }) => role === 'assistant')
const hasField = ({ messages }: ChatBody, field: string) => messages.some((message) => field in message)

/** The replies with calls since the user last spoke. */
const openReplies = ({ messages }: ChatBody) =>
  messages.slice(messages.findLastIndex(({ role }) => role === 'user')).filter(({ tool_calls }) => tool_calls)

const inReasoning = {
  extraFields: ['reasoning', 'reasoning_content'],
  thinkingDelta: (reasoning) => ({ reasoning }),
  readThinking: ({ reasoning }) => reasoning,
} satisfies Partial<Profile>

const inReasoningContent = {
  extraFields: ['reasoning', 'reasoning_content'],
  readThinking: ({ reasoning_content }) => reasoning_content?.trim(),
} satisfies Partial<Profile>

const flatError = ({ message, type }: ApiFailure) => ({ object: 'error', message, type, param: null })
const maximumContext = (tokens: number, window: number) =>
  `This model's maximum context length is ${window} tokens. However, you requested ${tokens} tokens.`

function checkOpenai(body: ChatBody): void {
  refuseIf(
    'max_tokens' in body,
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
  )
}

const openai: Profile = {
  model: 'gpt-5.6-sol',
  hasResponses: true,
  check(body) {
    checkOpenai(body)
    refuseIf(
      body.tools && body.reasoning_effort !== 'none',
      `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
    )
  },
  listEntry: () => ({ owned_by: 'system' }),
}

/** A deployment's name says nothing of its model. */
const azure: Profile = { ...openai, model: 'team-deployment' }

const gemini: Profile = {
  model: 'gemini-3.1-pro-preview',
  check(body) {
    const keyword = /"(\$schema|propertyNames|additionalProperties)":(?!\{"description)/.exec(
      JSON.stringify(body.tools ?? []),
    )?.[1]
    refuseIf(
      keyword,
      `Invalid JSON payload received. Unknown name "${keyword}" at 'tools[0].function_declarations[0].parameters'`,
    )
    for (const { tool_calls: [first] = [] } of openReplies(body)) {
      const signature = first?.extra_content?.google?.thought_signature
      refuseIf(!signature, 'Function call is missing a thought_signature in functionCall parts.')
      const valid = [digest(first?.id ?? ''), 'skip_thought_signature_validator']
      refuseIf(!valid.includes(signature ?? ''), 'Corrupted thought signature.')
    }
  },
  thinkingDelta: () => ({}),
  decorateCall: (call, index) =>
    index > 0 ? call : { ...call, extra_content: { google: { thought_signature: digest(call.id ?? '') } } },
  replyCap: {
    tokens: 8192,
    refusal:
      'Unable to submit request because it has a maxOutputTokens value of 16000 but the supported range is from 1 (inclusive) to 8193 (exclusive).',
  },
  overflow: (tokens, window) =>
    `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
  errorBody: ({ status, message }) => [{ error: { code: status, message, status: 'INVALID_ARGUMENT' } }],
  listEntry: () => ({ id: 'models/gemini-3.1-pro-preview', owned_by: 'google' }),
}

const openrouter: Profile = {
  model: 'anthropic/claude-opus-5.5',
  extraFields: ['reasoning', 'reasoning_content', 'reasoning_details'],
  check({ messages }) {
    for (const { text = '', signature } of messages.flatMap(
      ({ reasoning_details = [] }) => reasoning_details,
    )) {
      refuseIf(signature !== digest(text), 'Invalid `signature` in `thinking` block')
    }
  },
  thinkingDelta: (text) => ({
    reasoning: text,
    reasoning_details: [{ type: 'reasoning.text', index: 0, text }],
  }),
  thinkingEnd: ({ thinking = '' }) => ({
    reasoning_details: [{ type: 'reasoning.text', index: 0, signature: digest(thinking) }],
  }),
  readThinking: ({ reasoning_details }) => reasoning_details?.map(({ text }) => text).join(''),
  usage: () => ({ cost: 0.0125 }),
  overflow: maximumContext,
  noVision: { status: 404, message: 'No endpoints found that support image input' },
  errorBody: ({ status, message }) => ({
    error: {
      code: status,
      message: 'Provider returned error',
      metadata: { raw: JSON.stringify({ error: { message } }) },
    },
  }),
  listEntry: (window) => ({
    context_length: window,
    pricing: { prompt: '0.0000044', completion: '0.000022', input_cache_read: '0.00000022' },
    top_provider: { max_completion_tokens: 128_000 },
    supported_parameters: ['tools', 'reasoning'],
  }),
}

const groq: Profile = {
  ...inReasoning,
  model: 'openai/gpt-oss-120b',
  check: (body) =>
    refuseIf(
      hasField(body, 'reasoning_content'),
      "'messages.2' : for 'role:assistant' the following must be satisfied[('messages.2' : property 'reasoning_content' is unsupported)]",
    ),
  replyCap: { tokens: 8192, refusal: '`max_tokens` must be less than or equal to `8192`' },
  overflow: () => 'Please reduce the length of the messages or completion.',
  noVision: { status: 400, message: 'messages[1].content must be a string' },
  listEntry: (window) => ({ context_window: window, max_completion_tokens: 8192 }),
}

const cerebras: Profile = {
  ...inReasoning,
  model: 'zai-glm-4.7',
  check: (body) =>
    refuseIf(
      hasField(body, 'reasoning_content'),
      "messages.2.assistant.reasoning_content: property 'messages.2.assistant.reasoning_content' is unsupported",
    ),
  overflow: (tokens, window) =>
    `Please reduce the length of the messages or completion. Current length is ${tokens} while limit is ${window}`,
  noVision: { status: 422, message: "Content type 'image_url' is not supported by selected model." },
  errorBody: flatError,
}

const deepseek: Profile = {
  ...inReasoningContent,
  model: 'deepseek-v4-pro',
  check: ({ messages }) =>
    refuseIf(
      repliesOf(messages).some(({ tool_calls, reasoning_content }) => tool_calls && !reasoning_content),
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
    ),
  usage: ({ cacheRead }) => ({ prompt_tokens_details: undefined, prompt_cache_hit_tokens: cacheRead }),
  replyCap: { tokens: 8192, refusal: 'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]' },
  overflow: maximumContext,
  noVision: { status: 400, message: 'Failed to deserialize the JSON body: unknown variant `image_url`' },
}

const mistral: Profile = {
  model: 'vibe-medium',
  extraFields: ['reasoning', 'reasoning_content'],
  check(body) {
    const extra = ['stream_options', 'max_completion_tokens', 'reasoning_content', 'reasoning'].find(
      (field) => field in body || hasField(body, field),
    )
    const detail = [{ type: 'extra_forbidden', loc: ['body', extra], msg: 'Extra inputs are not permitted' }]
    refuseIf(extra, JSON.stringify({ detail }), 422)
    body.messages.forEach(({ role, tool_calls = [] }, index) => {
      const followsTool = body.messages[index - 1]?.role === 'tool'
      refuseIf(role === 'user' && followsTool, "Unexpected role 'user' after role 'tool'")
      for (const { id = '' } of tool_calls) {
        refuseIf(
          !/^[a-zA-Z0-9]{9}$/.test(id),
          `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`,
        )
      }
    })
  },
  thinkingDelta: (text) => ({ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] }),
  readThinking: ({ content }) => (Array.isArray(content) ? content[0]?.thinking?.[0]?.text : undefined),
  decorateCall: (call) => ({ ...call, id: call.id?.slice(-9) }),
  usage: () => ({}),
  overflow: (tokens, window) =>
    `Prompt contains ${tokens} tokens, too large for model with ${window} maximum context length`,
  noVision: { status: 400, message: 'Image input is not enabled for this model' },
  errorBody: (failure) => ({
    ...flatError(failure),
    ...(failure.status === 422 && { message: JSON.parse(failure.message) }),
  }),
  listEntry: (window) => ({ max_context_length: window }),
}

const ollama: Profile = {
  ...inReasoning,
  model: 'qwen3:latest',
  fingerprint: 'fp_ollama',
  overflow: 'truncate',
  noVision: { status: 500, message: 'this model is missing data required for image input' },
  listEntry: () => ({ owned_by: 'library' }),
}

const ollamaCloud: Profile = {
  ...ollama,
  model: 'glm-5.2:cloud',
  overflow: (tokens, window) => `prompt too long; exceeded max context length by ${tokens - window} tokens`,
  noVision: { status: 400, message: 'this model does not support image input' },
  errorBody: ({ message }) => ({ error: message }),
}

const vllm: Profile = {
  ...inReasoning,
  model: 'Qwen/Qwen3-32B',
  overflow: maximumContext,
  noVision: { status: 400, message: 'Qwen/Qwen3-32B is not a multimodal model' },
  errorBody: flatError,
  listEntry: (window) => ({ max_model_len: window }),
}

const llamaCpp: Profile = {
  ...inReasoningContent,
  model: 'model.gguf',
  overflow: (tokens, window) =>
    `request (${tokens} tokens) exceeds the available context size (${window} tokens)`,
  noVision: {
    status: 500,
    message: 'image input is not supported - hint: you may need to provide the mmproj',
  },
  listEntry: (window) => ({ meta: { n_ctx: window } }),
}

/** The servers that speak OpenAI's protocols. */
export const CHAT_PROFILES = {
  openai,
  azure,
  'azure-chat': { model: 'older-deployment', check: checkOpenai, thinkingDelta: () => ({}) },
  gemini,
  openrouter,
  groq,
  cerebras,
  deepseek,
  mistral,
  ollama,
  'ollama-cloud': ollamaCloud,
  vllm,
  'llama.cpp': llamaCpp,
} satisfies Record<string, Profile>

export const PROFILES = {
  ...CHAT_PROFILES,
  /** Anthropic, with a key that spans workspaces. */
  workspaces: {
    model: 'claude-opus-5-6',
    checkHeaders: (headers) =>
      refuseIf(
        !headers['anthropic-workspace-id'],
        'anthropic-workspace-id is required when authenticating with an identity-linked API key',
      ),
  },
} satisfies Record<string, Profile>
