import { resolveRun, viewGraph } from '@anabranch/graph'
import { call, gate, say, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const echo = (request) => `You said: ${request.prompt}`
const writer = (request) =>
  request.replies === 0
    ? call('write_file', { path: `${request.prompt}.txt`, content: request.prompt })
    : echo(request)
const graphOf = (h, run) => viewGraph(h.kernel, resolveRun(h.kernel, run))
const failure = (code) => expect.objectContaining({ code, hint: expect.any(String) })

test('an alias and a bookmark are kept apart from each other and from the record', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const record = h.kernel.store.steps.get(root.head)

  h.engine.search.mark(root.head, { alias: 'baseline' })
  h.engine.search.mark(root.head, { bookmarked: true })
  await h.restart()
  expect(h.log(root.id).at(-1)).toMatchObject({ name: record.name, alias: 'baseline', bookmarked: true })

  h.engine.search.mark(root.head, { alias: null })
  expect(h.log(root.id).at(-1)).toMatchObject({ alias: undefined, bookmarked: true })
  expect(h.kernel.store.steps.get(root.head)).toEqual(record)
})

test('an alias may repeat in a sibling, but not along one history', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const [a, b] = await h.fork(root.head, ['a', 'b'])
  h.engine.search.mark(a.head, { alias: 'best' })
  h.engine.search.mark(a.head, { alias: 'best' })
  h.engine.search.mark(b.head, { alias: 'best' })

  expect(() => h.engine.search.mark(root.head, { alias: 'best' })).toThrow(failure('name-taken'))
  expect(() => h.engine.search.mark(a.head, { alias: 'start' })).toThrow(failure('name-taken'))
})

test('archiving takes all of the branches or none, as one operation', async () => {
  const hold = gate()
  const h = await harness({ respond: scripted({ slow: [say('a', hold, 'b')] }, echo) })
  const root = await h.run('start')
  const other = await h.run('other')
  const [a, b] = await h.fork(root.head, ['a', 'b'])
  const [slow] = await h.startFork(root.head, ['slow'])
  const archive = (...branches) =>
    h.kernel.control.archiveBranches(root.run, { branches: branches.map(({ id }) => id), archived: true })

  expect(() => archive(a, slow)).toThrow(failure('branch-running'))
  expect(() => archive(a, other)).toThrow(failure('other-run'))
  expect(h.branch(a.id).archived).toBe(false)

  expect(archive(a, b, a).map((branch) => branch.archived)).toEqual([true, true])
  archive(a)
  const archivals = h.kernel.store.operations
    .stack({ run: root.run }, false)
    .filter(({ kind }) => kind === 'archive')
  expect(archivals.map(({ label }) => label)).toEqual(['Archived 2 branches'])
  hold.open()
})

test('deleting a child, then a parent with a live child, leaves the survivor whole', async () => {
  const h = await harness({ files: { 'base.txt': 'base' }, respond: writer })
  const root = await h.run('root')
  const [parent] = await h.fork(root.head, ['parent'])
  const [gone, survivor] = await h.fork(parent.head, ['gone', 'survivor'])
  const log = h.log(survivor.id)
  const { costUsd } = graphOf(h, root.run).run

  await h.kernel.control.deleteBranch(gone.id)
  await h.kernel.control.deleteBranch(parent.id)
  await h.restart()

  const graph = graphOf(h, root.run)
  expect(graph.branches.map(({ id }) => id)).toEqual([root.id, survivor.id])
  expect(graph.steps).toEqual(log)
  expect(graph.run.costUsd).toBe(costUsd)
  expect(() => h.branch(parent.id)).toThrow(failure('unknown-branch'))
  await h.send(survivor.id, 'more')
  expect(Object.keys(h.filesAt(survivor.id))).toEqual([
    'base.txt',
    'more.txt',
    'parent.txt',
    'root.txt',
    'survivor.txt',
  ])
  expect(h.model.requests.at(-1).prompts.map(({ text }) => text)).toEqual([
    'root',
    'parent',
    'survivor',
    'more',
  ])
})

test('deleting a branch stops it and takes it out of what can be undone, but spares the last one', async () => {
  const hold = gate()
  const h = await harness({ respond: scripted({ slow: [say('a', hold, 'b')] }, echo) })
  const root = await h.run('start')
  const [a, b] = await h.fork(root.head, ['a', 'b'])
  h.kernel.control.archiveBranches(root.run, { branches: [a.id, b.id], archived: true })
  const [slow] = await h.startFork(root.head, ['slow'])
  await hold.reached
  const moved = () =>
    new Set(
      h.kernel.store.operations
        .stack({ run: root.run }, false)
        .flatMap(({ moves }) => moves.map((move) => move.branch)),
    )

  await h.kernel.control.deleteBranch(slow.id)
  await h.kernel.control.deleteBranch(a.id)
  expect(h.kernel.store.branches.active()).toEqual([])
  expect(moved()).toEqual(new Set([b.id]))

  await h.kernel.control.deleteBranch(b.id)
  expect(h.kernel.store.operations.stack({ run: root.run }, false)).toEqual([])
  await expect(h.kernel.control.deleteBranch(root.id)).rejects.toEqual(failure('last-branch'))
})

test('deleting a run stops it, and leaves whole a run that shares its files', async () => {
  const hold = gate()
  const h = await harness({
    files: { 'a.txt': 'shared' },
    respond: scripted({ slow: [say('a', hold, 'b')] }, echo),
  })
  const kept = await h.run('same words')
  const doomed = await h.run('same words')
  await h.startFork(doomed.head, ['slow'])
  await hold.reached

  await h.engine.upkeep.deleteRun(doomed.run)

  const { runs, steps, branches, spend } = h.kernel.store
  expect([...runs.list(), ...runs.list({ hidden: true })].map(({ id }) => id)).toEqual([kept.run])
  expect([steps.ofRun(doomed.run), branches.ofRun(doomed.run), spend.ofRun(doomed.run).requests]).toEqual([
    [],
    [],
    0,
  ])
  await h.restart()
  expect((await h.send(kept.id, 'again')).result.summary).toBe('You said: again')
  expect(h.filesAt(kept.id)).toEqual({ 'a.txt': 'shared' })
})

test('a deletion that a crash cut short is finished at the next start', async () => {
  const h = await harness({ respond: echo })
  const { run } = await h.run('start')
  h.kernel.store.deletion.beginRun(run)

  await h.restart()

  expect(h.kernel.store.runs.find(run)).toBeUndefined()
  expect(h.kernel.store.steps.ofRun(run)).toEqual([])
  expect(h.kernel.store.deletion.unfinished()).toEqual([])
})

test('work whose run is deleted under it says so, and real damage still counts as damage', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const forking = h.engine.upkeep.guard(() => h.startFork(root.id, ['late']))
  await Promise.all([
    expect(forking).rejects.toEqual(failure('unknown-run')),
    h.engine.upkeep.deleteRun(root.run),
  ])

  const reading = h.engine.upkeep.guard(() => h.kernel.store.steps.get('snever'))
  await expect(reading).rejects.toEqual(failure('missing-step'))
})
