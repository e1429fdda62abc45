// Requests that the engine would never make, so they are written by hand.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { DEFAULT_MODEL } from '@anabranch/models'

interface Server {
  baseUrl: string
  apiKey: string
  wait?(milliseconds: number): unknown
}

interface Reply {
  content: { type: string }[]
  usage: { input_tokens: number; cache_read_input_tokens?: number; cache_creation_input_tokens?: number }
}

type Row = [question: string, answer: string]

const OTHER_MODEL = 'claude-sonnet-5-6'

const text = (words: string) => ({ type: 'text', text: words })
const passage = (words = 1500) => text(`${randomUUID()} ${'one '.repeat(words)}`)
const marked = <Block>(block: Block) => ({ ...block, cache_control: { type: 'ephemeral' } })
const user = (...content: object[]) => ({ role: 'user', content })
const ask = () => text(`Say OK. ${randomUUID()}`)
const read = ({ usage }: Reply) => usage.cache_read_input_tokens ?? 0
const written = ({ usage }: Reply) => usage.cache_creation_input_tokens ?? 0
const size = (reply: Reply) => reply.usage.input_tokens + read(reply) + written(reply)
const yesIf = (condition: boolean) => (condition ? 'yes' : 'no')

function post({ baseUrl, apiKey }: Server, messages: object[], extra: object = {}): Promise<Response> {
  return fetch(`${baseUrl}/v1/messages`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${apiKey}`,
      'anthropic-version': '2026-10-21',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ model: DEFAULT_MODEL, max_tokens: 32, messages, ...extra }),
  })
}

async function send(...input: Parameters<typeof post>): Promise<Reply> {
  const response = await post(...input)
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`)
  return (await response.json()) as Reply
}

async function readThrough(server: Server) {
  const [early, late] = [passage(), passage()]
  await send(server, [user(marked(early), marked(late), ask())])
  for (let round = 0; round < 3; round++) {
    await (server.wait ?? sleep)(2 * 60_000)
    await send(server, [user(early, marked(late), ask())])
  }
  return yesIf(read(await send(server, [user(marked(early), ask())])) > 0)
}

async function releaseAtStart(server: Server) {
  const shared = marked(passage())
  const leader = (await post(server, [user(shared, ask())], { stream: true })).body?.getReader()
  const first = new TextDecoder().decode((await leader?.read())?.value)
  if (!first.includes('message_start')) throw new Error(first)
  const follower = await send(server, [user(shared, ask())])
  await leader?.cancel()
  if (read(follower) > 0 && first.includes('content_block_start'))
    return 'yes, but content came with message_start'
  return yesIf(read(follower) > 0)
}

async function insideResults(server: Server) {
  const ids = ['toolu_first', 'toolu_second']
  const calls = {
    role: 'assistant',
    content: ids.map((id) => ({ type: 'tool_use', id, name: 'look', input: {} })),
  }
  const first = marked({ type: 'tool_result', tool_use_id: ids[0], content: [passage()] })
  const once = () =>
    send(
      server,
      [
        user(text('Look twice.')),
        calls,
        user(first, { type: 'tool_result', tool_use_id: ids[1], content: [ask()] }),
      ],
      {
        tools: [{ name: 'look', description: 'Looks.', input_schema: { type: 'object' } }],
      },
    )
  await once()
  return yesIf(read(await once()) > 0)
}

async function behindHit(server: Server) {
  const [early, late] = [passage(), passage()]
  await send(server, [user(early, marked(late), ask())])
  await send(server, [user(marked(early), marked(late), ask())])
  return yesIf(read(await send(server, [user(marked(early), ask())])) > 0)
}

async function shortestPrefix(server: Server) {
  let uncached = 0
  for (const words of [200, 400, 520, 1040, 2060, 4110]) {
    const reply = await send(server, [user(marked(passage(words)))])
    if (written(reply) > 0) return `over ${uncached} tokens, and at most ${written(reply)}`
    uncached = size(reply)
  }
  return `over ${uncached} tokens`
}

async function systemMessage(server: Server) {
  await send(server, [user(ask()), { role: 'system', content: 'Be brief.' }])
  return 'yes'
}

async function thinkingAcrossModels(server: Server) {
  const opening = user(text('Work out 347 times 829 with care, and give only the product.'))
  const { content } = await send(server, [opening], { max_tokens: 4000, output_config: { effort: 'high' } })
  const plain = content.filter(({ type }) => type === 'text')
  if (plain.length === content.length) return 'not known: the model did not think'
  const next = (blocks: object[]) =>
    send(server, [opening, { role: 'assistant', content: blocks }, user(text('Say OK.'))], {
      model: OTHER_MODEL,
    })
  return size(await next(content)) > size(await next(plain)) ? 'yes' : 'no: it is accepted and dropped'
}

const CHECKS: [string, (server: Server) => Promise<string>][] = [
  ['Does reading through an entry keep it alive?', readThrough],
  ["Is an entry readable at its writer's message_start?", releaseAtStart],
  ['Does a marker inside a run of results make an entry?', insideResults],
  ['Does a marker behind the longest hit make an entry?', behindHit],
  [`What is the shortest prefix that ${DEFAULT_MODEL} caches?`, shortestPrefix],
  ['Does it take a system message in mid-conversation?', systemMessage],
  [`Does ${OTHER_MODEL} read its thinking?`, thinkingAcrossModels],
]

/** Asks the server what Anthropic's documentation does not say. A refusal is an answer too. */
export async function checkOpenPoints(server: Server): Promise<Row[]> {
  const rows: Row[] = []
  for (const [question, check] of CHECKS) {
    rows.push([question, await check(server).catch((error: unknown) => `refused: ${error}`)])
  }
  return rows
}
