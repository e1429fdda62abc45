import { tempFolder } from '@anabranch/testkit'
import { timed } from '../harness/measure.ts'
import {
  type Contender,
  type Content,
  FORK_PROMPT,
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
  branch(leaf: string): void
  getSessionFile(): string
  createBranchedSession(leaf: string): string
  buildSessionContext(): { messages: { content: Content }[] }
}

type Module = { SessionManager: Record<'create' | 'open', (path: string, folder: string) => Session> }

/** In place, a branch is a pointer in the one log, and only one goes on at a time. Otherwise it gets a log of its own. */
export async function pi(way: 'in place' | 'to a new log'): Promise<Contender> {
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
  const say = (role: string, text: string, more = {}, on = session) =>
    on.appendMessage({ role, content: [{ type: 'text', text }], ...more, timestamp: Date.now() })

  function forkOn(manager: Session, steps: number) {
    if (way === 'in place') manager.branch(nth(ids, steps - 1))
    else manager.createBranchedSession(nth(ids, steps - 1))
    say('user', FORK_PROMPT, {}, manager)
  }

  return {
    name: `pi, ${way}`,
    record: (texts) =>
      timed(() => {
        for (const [index, text] of texts.entries())
          ids.push(isReply(index) ? say('assistant', text, about) : say('user', text))
      }),
    fork(steps) {
      // A new log turns its manager into the branch's, so the next fork needs another.
      const manager = way === 'in place' ? session : reopen()
      return timed(() => forkOn(manager, steps))
    },
    forkCold: (steps) => timed(() => forkOn(reopen(), steps)),
    async open() {
      let messages: { content: Content }[] = []
      const ms = await timed(() => ({ messages } = reopen().buildSessionContext()))
      return { ms, texts: messages.map(({ content }) => plainText(content)) }
    },
    bytes: async () => folderBytes(folder),
  }
}
