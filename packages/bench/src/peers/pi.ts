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

interface Session {
  appendMessage(message: object): string
  getSessionFile(): string
  createBranchedSession(leaf: string): string
  buildSessionContext(): { messages: { content: Content }[] }
}

type Module = { SessionManager: Record<'create' | 'open', (path: string, folder: string) => Session> }

export async function pi(): Promise<Contender> {
  // The package's own entry needs Node 22, and this file does not.
  const { SessionManager } = await loadPeer<Module>(
    '@earendil-works/pi-coding-agent',
    'dist/core/session-manager.js',
  )
  const folder = tempFolder()
  const session = SessionManager.create(folder, folder)
  const reopen = () => SessionManager.open(session.getSessionFile(), folder)
  const ids: string[] = []
  const cost = { input: 0.0002, output: 0.01, cacheRead: 0.018, cacheWrite: 0.005, total: 0.0332 }
  const usage = { ...USAGE, totalTokens: 91_540, cost }
  const about = { api: 'anthropic-messages', provider: 'anthropic', model: MODEL, usage, stopReason: 'stop' }
  const say = (role: string, text: string, more = {}) =>
    session.appendMessage({ role, content: [{ type: 'text', text }], ...more, timestamp: Date.now() })

  return {
    name: 'pi',
    record: (texts) =>
      timed(() => {
        for (const [index, text] of texts.entries())
          ids.push(isReply(index) ? say('assistant', text, about) : say('user', text))
      }),
    // Branching turns a manager into the branch's, so keeping the parent takes a second one.
    fork: (steps) => timed(() => reopen().createBranchedSession(nth(ids, steps - 1))),
    async open() {
      let messages: { content: Content }[] = []
      const ms = await timed(() => ({ messages } = reopen().buildSessionContext()))
      return { ms, texts: messages.map(({ content }) => plainText(content)) }
    },
    bytes: async () => folderBytes(folder),
  }
}
