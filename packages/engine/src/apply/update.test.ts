import { textOf } from '@anabranch/core'
import { call, gate, say, scripted, until, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { doing, numbered, worked, write } from './apply.fixture.ts'

const lines = (edits = {}) => numbered(20, edits)
const FILES = { '.gitignore': '.env\n', 'a.txt': lines() }
const CHANGE = [write('a.txt', lines({ 2: 'agent' }))]

const toldAt = (app, step) => textOf(app.kernel.history.at(step).content().blocks)

test('an update merges the folder into the branch and tells the agent, and a later apply has its base', async () => {
  const { app, root, update, apply, drift, byHand, folder } = await worked(FILES, CHANGE)
  expect(await drift()).toBe(0)
  byHand({ 'a.txt': lines({ 10: 'mine' }), 'x</update>/y': 'new' })
  expect(await drift()).toBe(2)
  expect(await update({ dryRun: true })).toMatchObject({ state: 'preview', step: null })

  const { step } = await update()
  expect(app.filesAt(root.id)['a.txt']).toBe(lines({ 2: 'agent', 10: 'mine' }))
  expect(toldAt(app, step)).toMatch(/^<update>\n[^<]*a\.txt[^<]*\n<\/update>$/)
  expect(await drift()).toBe(0)
  expect((await update()).state).toBe('up-to-date')

  await app.send(root.id, doing(write('a.txt', lines({ 2: 'agent', 10: 'mine, improved' }))))
  expect(JSON.stringify(app.model.requests.at(-1).body)).toContain('<update>')
  expect((await apply()).state).toBe('done')
  expect(folder()['a.txt']).toBe(lines({ 2: 'agent', 10: 'mine, improved' }))
  expect(await drift()).toBe(0)
})

test('a running branch takes an update between two model calls', async () => {
  const held = gate()
  const respond = scripted({ Begin: [[say('Looking', held), call('glob', { pattern: '*' })]] }, () => 'Seen.')
  const app = await harness({ files: FILES, respond })
  const root = await app.startRun('Begin')
  await until(() => app.model.requests.length > 0)
  writeFiles(app.project, { 'new.txt': 'mine' })
  const updating = app.engine.apply.update(root.id)
  held.open()
  expect((await updating).state).toBe('done')
  await app.rest(root)
  expect(app.log(root.id).map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'tool', 'merge', 'reply'])
  expect(app.filesAt(root.id)['new.txt']).toBe('mine')
})

test('a change to ignored files alone is worth an update', async () => {
  const { update, byHand } = await worked(FILES, CHANGE)
  expect((await update()).state).toBe('up-to-date')
  byHand({ '.env': 'KEY=1' })
  expect(await update()).toMatchObject({ state: 'done', files: [] })
})

test('a conflict changes nothing, and reconciling hands the dropped lines to the agent', async () => {
  const { app, root, update, apply, byHand } = await worked(FILES, CHANGE)
  byHand({ 'a.txt': lines({ 2: 'mine' }) })
  expect(await update()).toMatchObject({ state: 'conflict', conflicts: [{ path: 'a.txt' }] })
  expect(app.branch(root.id).head).toBe(root.head)

  const { step } = await update({ reconcile: true })
  await app.rest(root)
  expect(toldAt(app, step)).toContain('<dropped>\nagent\n</dropped>')
  expect(
    app
      .log(root.id)
      .map(({ kind }) => kind)
      .slice(-3),
  ).toEqual(['merge', 'prompt', 'reply'])
  expect((await apply()).conflicts).toEqual([])
})

test("a branch's work leaves out what updates brought, and keeps what was applied in between", async () => {
  const { app, root, update, apply, byHand } = await worked(FILES, CHANGE)
  byHand({ 'first.txt': 'mine' })
  await update()
  await apply()
  byHand({ 'a.txt': lines({ 2: 'agent', 10: 'mine' }), 'first.txt': null, 'second.txt': 'mine' })
  await update()
  await app.send(root.id, doing(write('b.txt', 'agent\n')))
  const { files, counts } = await app.engine.apply.work(root.id)
  expect(files.map(({ path }) => path)).toEqual(['a.txt', 'b.txt'])
  expect(counts).toEqual({ files: 2, added: 2, removed: 1 })
})
