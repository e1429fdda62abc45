import { costOf, factsOf } from '@anabranch/models'
import { call, cite, scripted, searchCall, searchResult, stopWith, think } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { archiveOf, importArchive } from '../../archive/transfer.fixture.ts'
import { harness } from '../../engine.fixture.ts'

const PAGE = 'https://birds.example/heron'
const asked = searchCall('srvtoolu_1', 'heron')
const found = searchResult('srvtoolu_1', { [PAGE]: 'Herons' })
const answer = ['A heron ', cite('eats fish', PAGE, 'Herons'), '.']
const searching = { webSearch: true }
const blocksAt = (h, step) => h.kernel.history.at(step).content().blocks

test('a search is replayed unchanged in forks, and kept in an archive', async () => {
  const h = await harness({
    respond: scripted({ '': [[think('Hm'), asked, found, answer]], more: ['Yes.'] }),
  })
  const root = await h.run('Look', searching)
  expect(root.result.summary).toBe('A heron eats fish.')
  const blocks = blocksAt(h, root.head)
  expect(blocks.slice(1, 3)).toEqual([asked.block, found.block])
  expect(blocks[4]).toEqual(answer[1].block)

  await h.fork(root.head, ['more', 'more'])
  expect(h.model.requests).toHaveLength(3)
  for (const request of h.model.requests.slice(1)) {
    expect(request.toolNames.at(-1)).toBe('web_search')
    expect(request.blocks.slice(2, -1)).toEqual(blocks)
  }

  const other = await harness({ respond: () => 'Yes.' })
  await importArchive(other, await archiveOf(h, root.run))
  await other.fork(root.head, ['more'])
  expect(other.model.requests[0].blocks.slice(2, -1)).toEqual(blocks)
})

test('a paused search goes on, and costs a cent on top of its tokens', async () => {
  const turns = [
    [asked, stopWith('pause_turn')],
    [found, answer],
  ]
  const h = await harness({ respond: () => turns.shift() })
  const { head, usage, costUsd } = await h.run('Look', { ...searching, model: 'claude-opus-5-6' })
  expect(h.kernel.store.steps.get(head).detail.badge).toBe('1 search')
  expect(blocksAt(h, head).slice(0, 2)).toEqual([asked.block, found.block])
  expect(costUsd - costOf(factsOf('claude-opus-5-6'), usage, '5m')).toBeCloseTo(0.01, 8)
})

test('a search that waits for a tool goes on after its result, and is left out where a fork speaks first', async () => {
  const write = call('write_file', { path: 'a', content: 'a' })
  const script = {
    '': [
      [think('Hm'), asked, think('And'), write],
      [found, answer],
    ],
    instead: [[think('So'), write], 'Fine.'],
  }
  const h = await harness({ respond: scripted(script) })
  const root = await h.run('Look', searching)
  expect(h.model.requests[1].blocks).toContainEqual(asked.block)
  const [, reply, result] = h.log(root.id)
  expect([reply.name, reply.detail.silent]).toEqual(['Search the web', undefined])
  for (const step of [reply, result]) {
    const [fork] = await h.fork(step.id, ['instead'])
    expect(fork.result.summary).toBe('Fine.')
    expect(h.model.requests.at(-1).blocks).not.toContainEqual(asked.block)
  }
})

test("it is off unless asked for, and refused with OpenAI's protocol", async () => {
  const h = await harness({ respond: () => 'Done.' })
  await h.run('Look')
  expect(h.model.requests[0].toolNames).not.toContain('web_search')
  const openai = { provider: 'openai', model: 'local-model' }
  const refused = { code: 'no-web-search' }
  await expect(h.run('Look', { ...searching, ...openai })).rejects.toMatchObject(refused)
  await expect(h.fork((await h.run('Look', searching)).head, ['more'], openai)).rejects.toMatchObject(refused)
})
