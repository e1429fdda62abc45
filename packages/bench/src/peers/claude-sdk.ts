import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'
import { timed } from '../harness/measure.ts'
import {
  type Contender,
  type Content,
  folderBytes,
  isReply,
  MODEL,
  nth,
  plainText,
  USAGE,
} from './contender.ts'
import { loadPeer } from './install.ts'

type Entry = { message: { content: Content } }

interface Module {
  forkSession(session: string, options: { dir: string; upToMessageId: string }): Promise<unknown>
  getSessionMessages(session: string, options: { dir: string }): Promise<Entry[]>
}

/** The SDK records only by running an agent, so the log is written here in its format. */
export async function claudeSdk(): Promise<Contender> {
  const [home, dir] = [tempFolder(), tempFolder()]
  process.env.CLAUDE_CONFIG_DIR = home
  const sdk = await loadPeer<Module>('@anthropic-ai/claude-agent-sdk', 'sdk.mjs')
  const sessionId = randomUUID()
  const folder = join(home, 'projects', dir.replace(/[^a-zA-Z0-9]/g, '-'))
  mkdirSync(folder, { recursive: true })
  const ids: string[] = []
  const usage = {
    input_tokens: USAGE.input,
    output_tokens: USAGE.output,
    cache_read_input_tokens: USAGE.cacheRead,
    cache_creation_input_tokens: USAGE.cacheWrite,
  }

  function say(role: string, text: string, more = {}) {
    const place = { parentUuid: ids.at(-1) ?? null, uuid: randomUUID(), sessionId, isSidechain: false }
    const message = { role, content: [{ type: 'text', text }], ...more }
    const entry = { ...place, type: role, cwd: dir, message, timestamp: new Date().toISOString() }
    appendFileSync(join(folder, `${sessionId}.jsonl`), `${JSON.stringify(entry)}\n`)
    ids.push(place.uuid)
  }

  return {
    name: 'Claude Agent SDK',
    async record(texts) {
      for (const [index, text] of texts.entries()) {
        if (isReply(index)) say('assistant', text, { id: `msg_${ids.length}`, model: MODEL, usage })
        else say('user', text)
      }
      return null
    },
    fork: async () => null,
    forkCold: (steps) => timed(() => sdk.forkSession(sessionId, { dir, upToMessageId: nth(ids, steps - 1) })),
    async open() {
      let entries: Entry[] = []
      const ms = await timed(async () => (entries = await sdk.getSessionMessages(sessionId, { dir })))
      return { ms, texts: entries.map(({ message }) => plainText(message.content)) }
    },
    bytes: async () => folderBytes(home),
  }
}
