import { isActive } from '@anabranch/core'
import {
  call,
  type Gate,
  gate,
  type ReceivedRequest,
  redactedThinking,
  say,
  think,
  until,
} from '@anabranch/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canCompact } from '../../../../agent/src/model/compaction.ts'
import { harness } from '../../engine.fixture.ts'

type Action = keyof Awaited<ReturnType<typeof world>>['actions']

/** A run whose model thinks, makes a batch of three calls, thinks again and answers. Any 400 fails the test. */
async function world() {
  let serial = 0
  let hold: Gate | undefined
  const unique = (word: string) => `${word} ${++serial}`

  function respond({ prompt, replies }: ReceivedRequest) {
    if (prompt.includes('Summarize this conversation')) return [think('Sum up.'), unique('Summary')]
    if (replies > 0) return [think(), redactedThinking(), unique('Answer')]
    const write = call('write_file', { path: `${unique('file')}.txt`, content: prompt })
    const opening = hold && prompt.startsWith('Slow') ? say('Working', hold) : []
    return [
      think(unique('Plan')),
      opening,
      call('glob', { pattern: '*' }),
      write,
      call('read_file', { path: 'a.txt' }),
    ]
  }

  const h = await harness({ respond, files: { 'a.txt': 'one\n' } })
  const root = await h.run('Start')
  const branches = () => h.kernel.store.branches.ofRun(root.run).filter(({ hidden }) => !hidden)
  const pick = <T>(items: readonly T[], choice: number) => items[choice % items.length]
  const stepOf = (choice: number, kinds?: string[]) =>
    pick(
      h.kernel.store.steps.ofRun(root.run).filter(({ kind }) => !kinds || kinds.includes(kind)),
      choice,
    )

  /** Does something to a branch while its reply is half written. */
  async function midReply(choice: number, interfere: (id: string) => Promise<unknown>) {
    const { id } = pick(branches(), choice)
    hold = gate()
    await h.kernel.control.sendToBranch(id, { prompt: unique('Slow') })
    await hold.reached
    await interfere(id)
    hold.open()
  }

  const actions = {
    send: (choice: number) => h.send(pick(branches(), choice).id, unique('More')),
    async fork(choice: number) {
      const step = stepOf(choice)
      const prompts = [unique('Left'), unique('Right')]
      await h.fork(step.id, prompts)
      const inherited = h.engine.runs.request(step.id).messages.flatMap(({ content }) => content)
      const [left, right] = prompts.map((prompt) =>
        h.model.requests.find((request) => request.prompt === prompt),
      )
      const bytes = (request: ReceivedRequest) =>
        JSON.stringify([request.body.tools, request.system, request.blocks.slice(0, -1)])
      expect(bytes(left)).toBe(bytes(right))
      expect(JSON.stringify(left.blocks.slice(0, inherited.length))).toBe(JSON.stringify(inherited))
    },
    goOn: (choice: number) => h.fork(stepOf(choice, ['prompt', 'tool']).id, [undefined]),
    switchModel: (choice: number) =>
      h.fork(stepOf(choice).id, [unique('Other')], { model: 'claude-sonnet-5-6' }),
    rewrite: (choice: number) =>
      h.engine.edits.rewriteStep(stepOf(choice, ['prompt', 'tool']).id, { text: unique('New') }),
    editFiles: (choice: number) =>
      h.engine.edits.forkWithEdit(stepOf(choice).id, {
        files: [{ path: `${unique('hand')}.txt`, text: 'By hand' }],
        prompt: unique('Edited'),
      }),
    stop: (choice: number) => midReply(choice, (id) => h.kernel.control.stopBranch(id)),
    steer: (choice: number) =>
      midReply(choice, (id) => h.kernel.control.sendToBranch(id, { prompt: unique('Steer') })),
    restart: (choice: number) => midReply(choice, () => h.restart()),
    async merge(choice: number) {
      const target = pick(branches(), choice)
      const sources = branches().filter(({ id }) => id !== target.id)
      if (sources.length === 0) return
      await h.engine.merges.start(target.id, { sources: [pick(sources, choice >> 4).id] })
      await h.send(target.id, unique('Merged'))
    },
    async compact(choice: number) {
      const { id, head } = pick(branches(), choice)
      if (canCompact(h.kernel.history.at(head))) await h.engine.runs.compact(id)
    },
  }

  async function play(script: readonly (readonly [Action, number])[]) {
    for (const [action, choice] of script) {
      await actions[action](choice)
      await until(() => !branches().some(isActive) && h.kernel.scheduler.busy() === 0)
      expect(h.model.rejections).toEqual([])
      expect(branches().flatMap(({ result }) => result?.reason ?? [])).toEqual([])
    }
  }
  return { h, actions, play }
}

const ACTIONS: Action[] = [
  'send',
  'fork',
  'goOn',
  'switchModel',
  'rewrite',
  'editFiles',
  'stop',
  'steer',
  'restart',
  'merge',
  'compact',
]

test('thinking is replayed without a refusal after a fork, an edit, a merge, a summary and a restart', async () => {
  const { h, play } = await world()
  const order: Action[] = [
    'fork',
    'rewrite',
    'editFiles',
    'merge',
    'compact',
    'send',
    'restart',
    'send',
    'fork',
  ]
  await play(order.map((action) => [action, action === 'fork' || action === 'editFiles' ? 3 : 0]))

  const kinds = h.kernel.store.steps.ofRun(h.kernel.store.runs.list()[0].id).map(({ kind }) => kind)
  expect(new Set(kinds)).toEqual(new Set(['prompt', 'reply', 'tool', 'edit', 'merge', 'summary']))
  for (const { blocks } of h.model.requests.filter(({ replies }) => replies > 0)) {
    expect(blocks.some(({ type }) => type === 'thinking')).toBe(true)
  }
})

test('any sequence of actions gives only valid requests, and forks share their prefix to the byte', async () => {
  const action = fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(9999))
  const property = fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 14 }), async (script) => {
    await (await world()).play(script)
  })
  await fc.assert(property, { seed: 4, numRuns: 8 })
})
