import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { listPendingMerges } from '@anabranch/graph'
import { gate, say } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { bash, forked, plan, write } from './merge.fixture.ts'

async function conflicting() {
  const edits = (text) => plan('Done.', write('x', text), write('y', text))
  const sides = await forked({ x: 'o\n', y: 'o\n' }, { a: edits('a\n'), b: edits('b\n') })
  const { engine } = sides.app
  const { id, conflicts } = await sides.merge(sides.a, [sides.b])
  const resolve = (path, resolution) => sides.app.engine.merges.resolve(id, { path, resolution, hold: true })
  const type = (text) =>
    engine.merges.saveDraft(id, {
      path: 'x',
      key: conflicts[0].key,
      draft: { hunks: [{ text }], whole: null },
    })
  return { ...sides, engine, id, resolve, type }
}

describe("a merge's draft", () => {
  test('opens a settled file again, even under a rule, so that the old text cannot land', async () => {
    const { app, a, b, id, resolve, type } = await conflicting()
    await app.engine.merges.change(id, { prefer: 'b' })
    expect((await app.engine.merges.describeConflict(id, 'x')).resolution).toEqual({ take: b.id })
    await resolve('x', { text: 'old\n' })
    type('new\n')
    await app.restart()
    expect(await app.engine.merges.land(id, {})).toMatchObject({
      state: 'pending',
      drafted: ['x'],
      hasWork: true,
    })
    expect(await app.engine.merges.describeConflict(id, 'x')).toMatchObject({
      resolution: null,
      draft: { hunks: [{ text: 'new\n' }] },
    })
    await app.engine.merges.resolve(id, { path: 'x', resolution: { hunks: [{ text: 'new\n' }] } })
    expect(app.filesAt(a.id)).toEqual({ x: 'new\n', y: 'b\n' })
  })

  test('is taken up when a source has moved, and keeps the text of a conflict that changed', async () => {
    const { app, engine, a, b, id, merge, resolve, type } = await conflicting()
    type('mine\n')
    await resolve('y', { take: 'b' })
    await app.send(b.id, 'Say more.')
    expect(await merge(a, [b])).toMatchObject({
      id,
      sources: [{ head: app.branch(b.id).head }],
      resolved: [{ path: 'y' }],
      drafted: ['x'],
    })
    expect(listPendingMerges(engine.kernel, a.run)).toHaveLength(1)
    await app.send(a.id, plan('More.', write('x', 'a again\n')))
    expect(await engine.merges.describeConflict(id, 'x')).toMatchObject({
      draft: null,
      earlierText: ['mine\n'],
    })
  })

  test('gives its resolutions back after an undo, unless a rule is given or they are discarded', async () => {
    const { app, engine, a, b, id, merge, resolve } = await conflicting()
    await resolve('x', { text: 'mine\n' })
    await resolve('y', { take: 'b' })
    const { tree } = await app.engine.merges.land(id, {})
    await engine.kernel.operations.undoOperation({ run: a.run })
    expect((await merge(a, [b], { prefer: 'a', dryRun: true })).files).toEqual([])
    const again = await merge(a, [b], { hold: true })
    expect(again).toMatchObject({ tree, conflicts: [] })
    await app.engine.merges.abandon(again.id)
    expect((await merge(a, [b])).conflicts).toHaveLength(2)
  })

  test('keeps an edited note for each kind of knowledge, and a summary that is given up changes nothing', async () => {
    const { app, id } = await conflicting()
    await app.engine.merges.change(id, { text: 'My note.' })
    expect(await app.engine.merges.change(id, { knowledge: 'transcript' })).toMatchObject({
      edited: false,
      hasWork: true,
    })
    expect((await app.engine.merges.change(id, { knowledge: 'results' })).text).toBe('My note.')

    const [held, waiting] = [gate(), new AbortController()]
    app.model.respond = () => say('Late', held)
    const summary = app.engine.merges.change(id, { knowledge: 'summary' }, waiting.signal)
    await held.reached
    waiting.abort()
    await expect(summary).rejects.toThrow()
    held.open()
    expect(await app.engine.merges.get(id)).toMatchObject({ knowledge: 'results', text: 'My note.' })
    expect((await app.engine.merges.change(id, { knowledge: 'results' })).edited).toBe(false)
  })
})

test('taking all keeps each distinct change in branch order, and leaves what is not about lines', async () => {
  const { app, root, a, b, c, merge } = await forked(
    { x: 'o\n', gone: 'o\n' },
    {
      a: plan('A.', bash('echo a > x; rm gone')),
      b: plan('B.', bash('echo b > x; echo b > gone')),
      c: plan('C.', write('x', 'a\n')),
    },
  )
  const { id, conflicts } = await merge(root, [c, b, a], { takeAll: true })
  expect(conflicts).toMatchObject([{ path: 'gone' }])
  const refused = app.engine.merges.resolve(id, { path: 'gone', resolution: { takeAll: true } })
  await expect(refused).rejects.toMatchObject({ code: 'invalid-resolution' })
  const { step } = await merge(root, [c, b, a], { takeAll: true, prefer: 'a', newBranch: true })
  expect(app.filesAt(step)).toEqual({ x: 'a\nb\n' })
  expect(app.kernel.store.branches.resultAt(step).summary).toBe('Merged 4 branches as a new branch.')
})

test('what syntax merged is marked, and is a conflict again when reopened or merged by line', async () => {
  const source = (name = '') => `import z from 'z'\n${name && `import ${name} from '${name}'\n`}\nz()\n`
  const adds = (name) => plan('Done.', write('m.js', source(name)))
  const { app, a, b, merge } = await forked({ 'm.js': source() }, { a: adds('a'), b: adds('b') })
  const conflicts = [{ path: 'm.js' }]
  expect(await merge(a, [b], { byLine: true, dryRun: true })).toMatchObject({ conflicts, bySyntax: [] })
  const { id, bySyntax, tree } = await merge(a, [b], { hold: true })
  expect(bySyntax).toMatchObject([
    { path: 'm.js', line: 2, sides: [{ branches: [a.id] }, { branches: [b.id] }] },
  ])
  expect(await app.engine.merges.change(id, { reopen: ['m.js'] })).toMatchObject({ conflicts })
  await app.engine.merges.resolve(id, { path: 'm.js', resolution: { take: 'a' }, hold: true })
  expect((await app.engine.merges.change(id, { reopen: [] })).tree).toBe(tree)

  writeFileSync(join(app.project, 'm.js'), source('c'))
  for (const action of [app.engine.apply.apply, app.engine.apply.update]) {
    expect((await action(a.id, { dryRun: true })).state).toBe('preview')
    expect((await action(a.id, { dryRun: true, byLine: true })).state).toBe('conflict')
  }
})
