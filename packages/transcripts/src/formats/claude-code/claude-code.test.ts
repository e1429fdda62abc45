import { describe, expect, test } from 'vitest'
import { call, claudeCodeLog, type Entry, PNG, text } from '../../logs.fixture.ts'
import { read, wordsOf } from '../../read.fixture.ts'

const { entry, user, reply, result } = claudeCodeLog('s1')
const opening = [user('u1', null, 'Ask'), reply('a1', 'u1', 'Answer')]
const readLog = (entries: (Entry | string)[]) => read({ 's1.jsonl': entries })

describe('replies', () => {
  test('the lines of one message are one reply, whatever lies between them', async () => {
    const { histories, usage, problems } = await readLog([
      user('u1', null, 'Ask'),
      reply('a1', 'u1', '\n\n', 'm', 1),
      reply('a2', 'a1', { type: 'thinking', thinking: '', signature: 'abc' }, 'm', 2),
      reply('a3', 'a2', call('t1'), 'm', 9),
      result('r1', 'a3', 't1', 'one'),
      entry('attachment', 'x', 'r1', { attachment: { type: 'todo_reminder' } }),
      reply('a4', 'x', call('t2'), 'm', 30),
      result('r2', 'a4', 't2', 'two'),
    ])
    expect(histories).toEqual([['> Ask', 'call(t1) call(t2)', 't1: one', 't2: two']])
    expect(usage).toEqual({ input: 10, output: 30, cacheRead: 100, cacheWrite: 0 })
    expect(problems).toEqual([])
  })

  test('parallel results that hang off the chain are all kept, and make no fork', async () => {
    const { histories } = await readLog([
      user('u1', null, 'Ask'),
      reply('a1', 'u1', call('t1'), 'm'),
      reply('a2', 'a1', call('t2'), 'm'),
      entry('progress', 'p1', 'a2'),
      result('r2', 'a2', 't2', 'two'),
      result('r1', 'a1', 't1', 'one'),
      entry('progress', 'p2', 'r1'),
      reply('a3', 'p2', 'Done'),
    ])
    expect(histories).toEqual([['> Ask', 'call(t1) call(t2)', 't2: two', 't1: one', 'Done']])
  })

  test('a locally made error is a failed reply that cost nothing', async () => {
    const message = {
      id: 'e',
      model: '<synthetic>',
      content: [text('API Error')],
      usage: { input_tokens: 0 },
    }
    const { steps } = await readLog([
      opening[0],
      entry('assistant', 'e', 'u1', { message, isApiErrorMessage: true }),
    ])
    expect(steps[1]).toMatchObject({ kind: 'reply', failed: true, spend: undefined })
  })

  test('a reply that only thought keeps its place and its usage', async () => {
    const { histories, usage } = await readLog([
      opening[0],
      reply('a1', 'u1', { type: 'thinking', thinking: 'Hm' }),
    ])
    expect(histories).toEqual([['> Ask', '[This reply ended before it said anything.]']])
    expect(usage.output).toBe(5)
  })
})

describe('forks', () => {
  test('two typed prompts under one parent are a rewind, through hooks too', async () => {
    const { histories } = await readLog([
      ...opening,
      entry('system', 'hook', 'a1', { subtype: 'stop_hook_summary' }),
      user('u2', 'hook', 'Left'),
      reply('a2', 'u2', 'L'),
      user('u3', 'a1', 'Right'),
      reply('a3', 'u3', 'R'),
    ])
    expect(histories).toEqual([
      ['> Ask', 'Answer', '> Left', 'L'],
      ['> Ask', 'Answer', '> Right', 'R'],
    ])
  })

  test('the same prompt typed again after a rewind is a step of its own', async () => {
    const { steps } = await readLog([...opening, user('u2', 'a1', 'Again'), user('u3', 'a1', 'Again')])
    expect(steps.map((step) => step.kind)).toEqual(['prompt', 'reply', 'prompt', 'prompt'])
  })

  test('a command and a shell line that share a parent are no fork', async () => {
    const { histories, steps } = await readLog([
      ...opening,
      user('c', 'a1', '<command-name>/clear</command-name>'),
      user('b', 'a1', '<bash-input>ls</bash-input>'),
      user('u2', 'b', 'Next'),
    ])
    expect(histories).toEqual([['> Ask', 'Answer', '> Next']])
    expect(wordsOf(steps[2])).toBe('<bash-input>ls</bash-input>\n\nNext')
  })

  test('a reply that goes on from an earlier result joins the line', async () => {
    const { histories } = await readLog([
      user('u1', null, 'Ask'),
      reply('a1', 'u1', call('t1')),
      result('r1', 'a1', 't1', 'one'),
      reply('a2', 'r1', 'First'),
      reply('a3', 'r1', 'Second'),
      user('u2', 'a3', 'Next'),
    ])
    expect(histories).toEqual([['> Ask', 'call(t1)', 't1: one', 'First', 'Second', '> Next']])
  })

  test('a forked session with the same uuids shares its steps, and their usage at its highest', async () => {
    const fork = claudeCodeLog('s2')
    const { transcripts, histories, usage } = await read({
      's1.jsonl': [...opening, user('u2', 'a1', 'Left')],
      's2.jsonl': [
        fork.user('u1', null, 'Ask'),
        fork.reply('a1', 'u1', 'Answer', 'msg_a1', 8),
        fork.user('u3', 'a1', 'Right'),
      ],
    })
    expect(transcripts).toHaveLength(1)
    expect(histories.map((history) => history.at(-1))).toEqual(['> Left', '> Right'])
    expect(usage).toMatchObject({ input: 10, output: 8 })
  })

  test('a fork of a fork with remapped uuids shares the original steps', async () => {
    const copy = (session: string, from: string, prefix: string, before: string) => {
      const log = claudeCodeLog(session)
      const forkedFrom = (uuid: string) => ({ forkedFrom: { sessionId: from, messageUuid: before + uuid } })
      return [
        { ...log.user(`${prefix}u1`, null, 'Ask'), ...forkedFrom('u1') },
        { ...log.reply(`${prefix}a1`, `${prefix}u1`, 'Answer', 'msg_a1'), ...forkedFrom('a1') },
        log.user(`${prefix}u2`, `${prefix}a1`, session),
      ]
    }
    const { steps, usage } = await read({
      's1.jsonl': opening,
      's2.jsonl': copy('s2', 's1', 'x', ''),
      's3.jsonl': copy('s3', 's2', 'y', 'x'),
    })
    expect(steps.map(wordsOf)).toEqual(['Ask', 'Answer', 's2', 's3'])
    expect(usage.output).toBe(5)
  })

  test('sessions that merely begin with the same words stay apart', async () => {
    const { transcripts } = await read({
      's1.jsonl': opening,
      's2.jsonl': [claudeCodeLog('s2').user('v1', null, 'Ask')],
    })
    expect(transcripts).toHaveLength(2)
  })
})

describe('user lines', () => {
  test('notes from the harness join a prompt, and those that nothing follows are dropped', async () => {
    const { histories, steps } = await readLog([
      user('u1', null, [text('<ide_opened_file>tide.ts</ide_opened_file>'), text('Ask')]),
      user('m', 'u1', 'A skill', { isMeta: true }),
      reply('a1', 'm', 'Answer'),
      user('c', 'a1', '<command-name>/exit</command-name>'),
      user('o', 'c', '<local-command-stdout>Bye</local-command-stdout>'),
    ])
    expect(histories).toEqual([['> Ask', 'Answer']])
    expect(steps[0]?.blocks).toHaveLength(3)
  })

  test('a slash command that is answered is a prompt, and so is a queued one', async () => {
    const { histories } = await readLog([
      user('c', null, '<command-name>/review</command-name><command-args>12</command-args>'),
      reply('a1', 'c', call('t1')),
      result('r1', 'a1', 't1', 'one'),
      entry('attachment', 'q', 'r1', { attachment: { type: 'queued_command', prompt: 'Be brief' } }),
      reply('a2', 'q', 'Fine'),
    ])
    expect(histories).toEqual([['> /review 12', 'call(t1)', 't1: one', '> Be brief', 'Fine']])
  })

  test('an image is stored under its true type, and a false one becomes a note', async () => {
    const image = (data: string) => ({
      type: 'image',
      source: { type: 'base64', media_type: 'image/jpeg', data },
    })
    const { steps, objects } = await readLog([user('u1', null, [image(PNG), image('AAAA')])])
    const [first, second] = steps[0].blocks
    expect(first.source.media_type).toBe('image/png')
    expect(Buffer.from(objects.get(first.source.hash)).toString('base64')).toBe(PNG)
    expect(second.text).toContain('left out')
  })

  test("the user's own title wins", async () => {
    const titles = [
      { type: 'custom-title', customTitle: 'Mine' },
      { type: 'ai-title', aiTitle: 'Guessed' },
    ]
    expect((await readLog([...opening, ...titles])).transcripts[0]?.title).toBe('Mine')
  })
})

describe('compaction', () => {
  const compaction = (logicalParentUuid: string, compactMetadata = {}) => [
    entry('system', 'b', null, { subtype: 'compact_boundary', logicalParentUuid, compactMetadata }),
    user('s', 'b', 'So far', { isCompactSummary: true }),
  ]

  test.each(['a1', 'a2'])(
    'becomes a summary after what it replaced, with %s as logical parent',
    async (parent) => {
      const { histories, problems } = await readLog([
        ...opening,
        ...compaction(parent),
        reply('a2', 's', 'On'),
      ])
      expect(histories).toEqual([['> Ask', 'Answer', 'summary', 'On']])
      expect(problems).toEqual([])
    },
  )

  test.each([
    { preservedSegment: { headUuid: 'u2', anchorUuid: 's', tailUuid: 'a2' } },
    { preservedMessages: { anchorUuid: 's', uuids: ['u2', 'a2'] } },
  ])('quotes the messages that it kept: %j', async (metadata) => {
    const { histories, steps } = await readLog([
      ...opening,
      user('u2', 'a1', 'Kept'),
      reply('a2', 'u2', 'Also kept'),
      ...compaction('a1', metadata),
      user('u3', 'a2', 'On'),
    ])
    expect(histories).toEqual([['> Ask', 'Answer', '> Kept', 'Also kept', 'summary', '> On']])
    expect(wordsOf(steps[4])).toMatch(/^So far\n\n.*\n\nUser: Kept\n\nAssistant: Also kept$/)
  })
})

describe('subagents', () => {
  const agent = claudeCodeLog('s1', { isSidechain: true, agentId: 'g1' })
  const work = [agent.user('g-u', null, 'Look around'), agent.reply('g-a', 'g-u', 'Seen')]
  const parent = (input: Entry, between: Entry[] = [], outcome: Entry = {}) => [
    ...opening,
    reply('a2', 'a1', call('t1', 'Task', { description: 'Explore', ...input })),
    ...between,
    result('r1', 'a2', 't1', 'Seen', outcome),
    reply('a3', 'r1', 'Done'),
  ]
  const file = 's1/subagents/agent-g1.jsonl'
  const progress = entry('progress', 'p', 'a2', { data: { agentId: 'g1' }, parentToolUseID: 't1' })

  test.each([
    [
      'a sidecar',
      { 's1.jsonl': parent({}), [file]: work, 's1/subagents/agent-g1.meta.json': '{"toolUseId":"t1"}' },
    ],
    [
      'progress lines',
      { 's1.jsonl': parent({}, [progress]), 's1/subagents/workflows/w/agent-g1.jsonl': work },
    ],
    [
      'the result',
      { 's1.jsonl': parent({}, [], { toolUseResult: { agentId: 'g1' } }), 'agent-g1.jsonl': work },
    ],
    ['its task, in the same file', { 's1.jsonl': parent({ prompt: 'Look around' }, work) }],
  ])('one is found from its session, and tied to its call by %s', async (_, files) => {
    const other = claudeCodeLog('s9', { isSidechain: true }).user('z', null, 'Not ours')
    const { transcripts, steps } = await read({ ...files, 'agent-z.jsonl': [other] }, { only: 's1.jsonl' })
    expect(transcripts).toHaveLength(1)
    const root = steps.find((step) => step.base)
    expect(root).toMatchObject({ parent: null, title: 'Look around', label: 'Explore' })
    expect(root?.base?.blocks).toMatchObject([{ id: 't1' }])
    expect(steps).toHaveLength(7)
  })

  test("a forked one goes on from its parent's entry", async () => {
    const reference = { type: 'fork-context-ref', agentId: 'g1', parentSessionId: 's1', parentLastUuid: 'a1' }
    const { histories } = await read({ 's1.jsonl': parent({}), [file]: [reference, ...work] })
    expect(histories[1]).toEqual(['> Ask', 'Answer', '> Look around', 'Seen'])
  })
})

describe('a broken chain', () => {
  const whole = [['> Ask', 'Answer', '> Next']]

  test.each([
    ['a missing parent', [...opening, user('u2', 'lost', 'Next')], ['3 missing-parent']],
    ['a repeated line', [...opening, opening[1], user('u2', 'a1', 'Next')], ['3 duplicate-id']],
    ['an id used twice', [...opening, user('u1', 'a1', 'Next')], ['3 duplicate-id']],
    ['a cycle', [user('u1', 'u2', 'Ask'), opening[1], user('u2', 'a1', 'Next')], ['1 cycle']],
    ['an entry that is its own parent', [...opening, user('u2', 'u2', 'Next')], ['3 cycle']],
    ['lines out of order', [opening[0], user('u2', 'a1', 'Next'), opening[1]], []],
  ])('%s loses nothing', async (_, entries, problems) => {
    expect(await readLog(entries)).toMatchObject({ histories: whole, problems })
  })

  test('a log that begins with a reply gets a prompt before it', async () => {
    const { histories } = await readLog([reply('a1', 'lost', 'Answer')])
    expect(histories).toEqual([['> start of the log', 'Answer']])
  })

  test('a chain of 20,000 entries is read without recursion', async () => {
    const entries = Array.from({ length: 20_000 }, (_, i) =>
      (i % 2 ? reply : user)(`e${i}`, i ? `e${i - 1}` : null, 'x'),
    )
    expect((await readLog(entries)).histories[0]).toHaveLength(20_000)
  })
})
