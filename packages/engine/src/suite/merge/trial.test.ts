import { describeCause } from '@anabranch/core'
import { listPendingMerges } from '@anabranch/graph'
import { gate, say } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { bash, followPlan, forked, plan, write } from './merge.fixture.ts'

const adds = (name) => plan('Added.', write(name, `${name}\n`))
const check = 'if test -f a -a -f c -a ! -f fix; then echo a and c clash; exit 1; fi'
const clashing = () =>
  forked({ x: 'x\n' }, { a: adds('a'), b: adds('b'), c: adds('c') }, { options: { check } })

describe('a required check', () => {
  test('keeps a failing merge from landing, names the fewest sources that fail, and a fork mends it', async () => {
    const { app, root, a, b, c, merge } = await clashing()
    const held = await merge(root, [a, b, c], { requireCheck: true })
    expect(held).toMatchObject({
      state: 'pending',
      check: { passes: 0 },
      trial: { state: 'failed', output: 'a and c clash\n', failingSides: [], failingSources: [a.id, c.id] },
    })
    expect(describeCause(held)).toContain('Each side passes on its own. Merging only a and c')
    expect((await app.engine.merges.land(held.id, {})).state).toBe('pending')
    expect(app.branch(root.id).head).toBe(root.head)

    const mend = await app.rest(await app.engine.merges.mend(held.id, { instruction: adds('fix') }))
    expect(app.model.requests.at(-1).prompt).toContain('a and c clash')
    expect(mend.result).toMatchObject({ verdict: 'done', check: { passes: 1 } })
    expect(await merge(root, [mend], { requireCheck: true })).toMatchObject({
      state: 'landed',
      check: { passes: 1 },
    })
    expect(Object.keys(app.filesAt(root.id))).toEqual(['a', 'b', 'c', 'fix', 'x'])
    expect((await merge(root, [a, b, c])).state).toBe('up-to-date')
  })

  test('says which side fails alone, can be waived, and stores nothing in a dry run', async () => {
    const { app, root, bad, merge } = await forked(
      {},
      { bad: adds('bad') },
      { options: { check: 'test ! -f bad' } },
    )
    expect(await merge(root, [bad], { requireCheck: true, dryRun: true })).toMatchObject({
      state: 'preview',
      trial: { state: 'failed', failingSides: [bad.id], failingSources: null },
    })
    expect(listPendingMerges(app.kernel, root.run)).toEqual([])
    const { id } = await merge(root, [bad], { requireCheck: true })
    expect(await app.engine.merges.land(id, { requireCheck: false })).toMatchObject({
      state: 'landed',
      check: { passes: 0 },
    })
  })

  test('still holds when the last conflict is resolved, and needs a check command', async () => {
    const plans = { a: plan('A.', write('x', 'a\n')), b: plan('B.', write('x', 'b\n')) }
    const { app, a, b, merge } = await forked({ x: 'x\n' }, plans, {
      options: { check: 'test $(wc -l < x) = 1' },
    })
    const { id } = await merge(a, [b], { requireCheck: true })
    await expect(app.engine.merges.mend(id, {})).rejects.toMatchObject({ code: 'nothing-to-mend' })
    const resolve = (resolution) => app.engine.merges.resolve(id, { path: 'x', resolution })
    expect(await resolve({ takeAll: true })).toMatchObject({ state: 'pending', trial: { state: 'failed' } })
    expect((await resolve({ take: 'b' })).state).toBe('landed')

    const [unchecked] = await app.fork(a.id, ['Wait.'], { options: { check: null } })
    await expect(merge(unchecked, [a], { requireCheck: true })).rejects.toMatchObject({ code: 'no-check' })
  })
})

test('a lock file that conflicts is renewed in the trial, and what was checked is what lands', async () => {
  const files = { '.gitignore': 'installed\n', 'package-lock.json': 'none\n' }
  const locks = (text) => plan('Locked.', write('package-lock.json', text))
  const setup = 'echo renewed > package-lock.json; od -An -N8 -tx8 /dev/urandom > installed'
  const options = { setup, check: 'cat installed || true' }
  const { app, a, b, merge } = await forked(files, { a: locks('a\n'), b: locks('b\n') }, { options })
  const { id, warnings } = await merge(a, [b], { hold: true })
  expect(warnings).toMatchObject([
    { kind: 'lock-file', message: expect.stringContaining('setup command renews') },
  ])
  expect((await app.engine.merges.startTrial(id, {})).trial.state).toBe('setup')
  await expect
    .poll(async () => (await app.engine.merges.get(id)).trial.state, { timeout: 20_000 })
    .toBe('passed')
  const { check: tried } = await app.engine.merges.get(id)
  const installed = Buffer.from(app.kernel.store.objects.read(tried.output)).toString()
  expect(app.branch(a.id).head).toBe(a.head)

  expect(await app.engine.merges.land(id, {})).toMatchObject({ check: tried, setup: { passed: true } })
  await app.send(a.id, plan('Read.', bash('cp installed seen')))
  expect(app.filesAt(a.id)).toMatchObject({ 'package-lock.json': 'renewed\n', seen: installed })
})

test("a merge that the agent lands takes its trial's results, and ends the trial", async () => {
  const options = { check: 'od -An -N8 -tx8 /dev/urandom' }
  const task = { prompt: adds('a') }
  const { app, root } = await forked({ x: '' }, { other: adds('b') }, { options })
  const { merges } = app.engine
  await app.send(root.id, plan('Forked.', ['fork', { tasks: [task] }]))
  const { id } = await merges.start(root.id, {
    sources: [app.kernel.store.branches.ofRun(root.run).at(-1).id],
    hold: true,
  })
  await merges.startTrial(id, {})
  await expect.poll(async () => (await merges.get(id)).trial.state, { timeout: 20_000 }).toBe('passed')
  const { check } = await merges.get(id)

  await app.send(root.id, plan('Merged.', ['merge', { branches: ['1.2'] }]))
  expect(await merges.get(id)).toMatchObject({ state: 'landed', check })
  expect(merges.unkeptFiles(root.run)).toEqual([])
})

test('siblings overlap while one of them works, and each pair says whether it merges', async () => {
  const edits = (x) => plan('Done.', write('x', x), write('same', 'same\n'))
  const { app, root, a, b, c } = await forked(
    { x: '1\n\n2\n' },
    { a: edits('a\n\n2\n'), b: edits('b\n\n2\n'), c: edits('1\n\nc\n') },
  )
  expect(await app.engine.reconcile.findOverlaps(root.run)).toEqual([])
  const held = gate()
  app.model.respond = () => say('Working', held)
  const working = app.send(c.id, 'Go on.')
  await held.reached
  expect(await app.engine.reconcile.findOverlaps(root.run)).toEqual([
    { path: 'x', branches: [a.id, b.id, c.id] },
  ])
  held.open()
  await working
  app.model.respond = followPlan

  expect(await app.engine.reconcile.mergePairs(root.run, [c.id, b.id, a.id])).toEqual([
    { branches: [a.id, b.id], conflicts: ['x'] },
    { branches: [a.id, c.id], conflicts: [] },
    { branches: [b.id, c.id], conflicts: [] },
  ])
})
