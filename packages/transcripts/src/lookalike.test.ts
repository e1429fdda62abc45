import { expect, it } from 'vitest'
import { read } from './read.fixture.ts'

const lines = (entries) => entries.map((entry) => JSON.stringify(entry)).join('\n')
const words = [{ type: 'text', text: 'Hello' }]

const ENVELOPES = {
  'Claude Code': (message, index) => ({ type: message.role, uuid: `u${index}`, sessionId: 's', message }),
  pi: (message) => ({ type: 'message', message }),
  Codex: (message) => ({ type: 'response_item', payload: { type: 'message', ...message } }),
}

it.each(Object.keys(ENVELOPES))(
  'refuses a log like that of %s with `parts` for `content`',
  async (format) => {
    const logOf = (...messages) =>
      read({ 'log.jsonl': lines(messages.map(ENVELOPES[format])) }, { only: 'log.jsonl' })
    const [asked, answered] = ['user', 'assistant'].map((role) => ({ role, content: words }))
    for (const first of [asked, { role: 'user', parts: words }]) {
      const { steps, refused } = await logOf(first, { role: 'assistant', parts: words })
      expect(steps).toEqual([])
      expect(refused).toMatchObject([
        { code: 'unknown-format', message: expect.stringContaining('no `content`') },
      ])
    }
    const mostlySound = await logOf(asked, answered, { role: 'user', parts: words })
    expect(mostlySound).toMatchObject({ refused: [], problems: ['3 no-content'] })
  },
)
