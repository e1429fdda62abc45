import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Block } from '@anabranch/core'
import type { Provider } from '../protocol/provider.ts'
import { nextMove } from './replay.ts'

export const DEMO_MODEL = 'scripted-demo'

/** `pace` is the pause before each word, in milliseconds. */
export function createDemoProvider({ pace }: { pace: number }): Provider {
  return {
    async stream({ messages }, { signal, onBegin, onDelta }) {
      signal.throwIfAborted()
      const { text, calls } = nextMove(messages)
      onBegin?.()
      for (const word of text.split(/(?<=\s)(?=\S)/)) {
        if (pace > 0) await sleep(pace)
        signal.throwIfAborted()
        onDelta('text', word)
      }
      const history = createHash('sha256').update(JSON.stringify(messages)).digest('hex').slice(0, 16)
      const uses = calls.map(
        (call, index): Block => ({ type: 'tool_use', id: `demo_${history}_${index}`, ...call }),
      )
      return {
        blocks: [{ type: 'text', text }, ...uses],
        stopReason: calls.length > 0 ? 'tool_use' : 'end_turn',
        usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
      }
    },
  }
}

export const demoProvider = createDemoProvider({ pace: 40 })
