import { damageObject } from '@anabranch/store/testing'
import { call, say, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const find = (h, q, more = {}) => h.engine.search.find({ q, limit: 30, ...more })

async function kindsOf(h, q, more) {
  let result = await find(h, q, more)
  while (result.indexing) result = await find(h, q, more)
  return result.hits.map((hit) => hit.step.detail.tool ?? hit.step.kind)
}

const echo = (request) => `You said: ${request.prompt}`

test('finds prompts, replies, commands, outputs and the files that a command wrote', async () => {
  const h = await harness({
    files: { 'notes.txt': 'The pelican brief.' },
    respond: scripted({
      walrus: [
        [say('Looking for the narwhal.'), call('read_file', { path: 'notes.txt' })],
        call('bash', {
          command: `true ${'-'.repeat(80)} ocelot; printf 'gir''affe'; touch "$(printf 'lem''ur').md"`,
        }),
        'Finished.',
      ],
    }),
  })
  await h.run('Mind the walrus')

  expect(await kindsOf(h, 'WALRUS')).toEqual(['prompt'])
  expect(await kindsOf(h, 'narw')).toEqual(['reply'])
  expect(await kindsOf(h, 'pelican')).toEqual(['read_file'])
  expect(await kindsOf(h, 'notes.txt')).toEqual(['read_file'])
  for (const word of ['ocelot', 'giraffe', 'lemur.md']) expect(await kindsOf(h, word)).toEqual(['bash'])
  expect(await kindsOf(h, 'walrus narwhal')).toEqual([])
  expect((await find(h, 'pelic')).hits[0].excerpt).toMatchObject({ before: '1 The ', match: 'pelic' })
})

test('finds the middle of an output that the model saw only the ends of', async () => {
  const command = `seq 60000; printf 'need''le in here\\n'; seq 60000`
  const h = await harness({ files: {}, respond: scripted({ go: [call('bash', { command }), 'Done.'] }) })
  const root = await h.run('go')

  expect(await kindsOf(h, 'needle')).toEqual(['bash'])
  expect((await find(h, 'needle')).hits[0].excerpt.after).toBe(' in here')
  expect(await kindsOf(h, '59999')).toEqual(['bash'])

  await h.engine.upkeep.deleteRun(root.run)
  expect(h.kernel.store.search.find([{ words: 'needle' }], { run: null, limit: 9 })).toEqual([])
})

test('takes phrases, accents, parts of names and unspaced scripts, and no query is syntax', async () => {
  const h = await harness({ respond: () => 'Done.' })
  await h.run('Call parseAmount at the café NEAR the 東京都庁舎 gate')

  for (const q of [
    'amount',
    'parseamount',
    'cafe',
    '都庁',
    '"the café"',
    'NEAR(the',
    'gate*',
    'gate\0',
    '"gate',
    '-gate',
  ]) {
    expect(await kindsOf(h, q), q).toEqual(['prompt'])
  }
  for (const q of [
    '"café the gate"',
    '庁都',
    'gate OR zebra',
    'text:gate',
    '',
    '"',
    '* ^ ()',
    '\ud800',
    "'; DROP TABLE steps",
  ]) {
    expect(await kindsOf(h, q), q).toEqual([])
  }
})

test('searches one run or all, the newest first, and says when there is more', async () => {
  const h = await harness({ respond: () => 'Done.' })
  const first = await h.run('otter one')
  await find(h, 'otter')
  await h.restart()
  await h.run('otter two')

  const titles = (result) => result.hits.map((hit) => hit.run.title)
  expect(titles(await find(h, 'otter'))).toEqual(['otter two', 'otter one'])
  expect(titles(await find(h, 'otter', { run: first.run }))).toEqual(['otter one'])
  expect(await find(h, 'otter', { limit: 1 })).toMatchObject({ truncated: true, hits: { length: 1 } })
  expect(await find(h, 'otter', { limit: 2 })).toMatchObject({ truncated: false })
  await expect(find(h, 'otter', { run: 'rnope' })).rejects.toMatchObject({ code: 'unknown-run' })
})

test('finds an alias, and of a deleted branch only what its forks inherit', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const [middle] = await h.fork(root.head, ['heron'])
  await h.fork(h.log(middle.id).at(-2).id, ['egret'])
  h.engine.search.mark(root.head, { alias: 'Good Place' })
  await h.kernel.control.deleteBranch(middle.id)

  expect((await find(h, 'good pla')).hits.map((hit) => hit.step.id)).toEqual([root.head])
  expect((await find(h, 'heron')).hits).toMatchObject([{ step: { kind: 'prompt' }, branch: null }])
})

test('a damaged step does not keep the others from being found', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('badger')
  damageObject(h.home, h.kernel.store.steps.get(h.log(root.id)[0].id).content)

  expect(await kindsOf(h, 'badger')).toEqual(['reply', 'prompt'])
})
