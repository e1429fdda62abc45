import { listOperations, viewGraph, viewRun } from '@anabranch/graph'
import { call, gate, say, until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { worked } from '../../apply/apply.fixture.ts'
import { forked, plan, write } from '../merge/merge.fixture.ts'

async function twoForks(more) {
  const sides = await forked(
    { base: 'base\n' },
    { a: plan('A.', write('a', 'a\n')), b: plan('B.', write('b', 'b\n')) },
    more,
  )
  const { app, root } = sides
  const run = () => app.kernel.store.runs.find(root.run)
  return {
    ...sides,
    undo: (scope = { project: run().project }) => app.kernel.operations.undoOperation(scope),
    redo: (scope = { project: run().project }) => app.kernel.operations.redoOperation(scope),
    graph: () => viewGraph(app.kernel, run()),
    cost: () => viewRun(app.kernel, run()).costUsd,
  }
}

const labelsIn = ({ branches }) => branches.map(({ label }) => label)

describe('undoing a merge', () => {
  test('takes back its files and its ancestry, and redo brings back the same step after a restart', async () => {
    const { app, root, a, merge, undo, redo, graph } = await twoForks()
    const merged = await merge(root, [a])
    expect(await undo()).toMatchObject({ kind: 'merge', label: 'Merged a into root', undone: true })
    expect(app.branch(root.id)).toEqual(root)
    expect(graph().steps.map(({ id }) => id)).not.toContain(merged.step)
    expect((await app.engine.merges.get(merged.id)).state).toBe('undone')
    expect((await merge(root, [a], { dryRun: true })).tree).toBe(merged.tree)
    await app.restart()
    await redo()
    expect(app.branch(root.id).head).toBe(merged.step)
  })

  test('leaves a branch that worked meanwhile exactly as it is', async () => {
    const { app, root, a, b, merge, undo } = await twoForks()
    const held = gate()
    app.model.respond = ({ replies }) => (replies > 0 ? say('Still', held) : call(...write('a', 'by c\n')))
    await merge(a, [b])
    const [operation] = listOperations(app.kernel, { run: root.run }).undo
    const [c] = await app.startFork(root.id, ['Edit too.'])
    await held.reached
    const before = app.branch(c.id)
    await undo({ operation: operation.id })
    expect(app.filesAt(a.id)).toEqual({ base: 'base\n', a: 'a\n' })
    expect([app.branch(b.id), app.branch(c.id)]).toEqual([b, before])
    held.open()
    expect((await app.rest(c)).result.verdict).toBe('done')
    expect(app.filesAt(c.id)).toEqual({ base: 'base\n', a: 'by c\n' })
  })

  test('is refused once the target has gone on, and offers a fork from before it', async () => {
    const { app, root, a, merge, undo } = await twoForks()
    await merge(root, [a])
    const { head } = await app.send(root.id, 'Go on.')
    await expect(undo()).rejects.toMatchObject({
      code: 'moved-since',
      hint: expect.stringContaining(`fork ${root.head}`),
    })
    expect(app.branch(root.id).head).toBe(head)
  })

  test('gives a branch back the approval that it was waiting for', async () => {
    const { app, root, a, merge, undo } = await twoForks({ options: { autoApprove: false } })
    const [waiting] = await app.fork(root.id, [plan('Ran.', ['bash', { command: 'true' }])])
    expect(waiting.status).toBe('waiting')
    await merge(waiting, [a])
    expect(app.branch(waiting.id)).toMatchObject({ status: 'stopped', approval: null })
    await undo()
    expect(app.branch(waiting.id)).toEqual(waiting)
  })

  test('removes the new branch that it made', async () => {
    const { a, b, merge, undo, redo, graph } = await twoForks()
    await merge(a, [b], { newBranch: true, label: 'both' })
    await undo()
    expect(labelsIn(graph())).toEqual(['root', 'a', 'b'])
    await redo()
    expect(labelsIn(graph())).toEqual(['root', 'a', 'both', 'b'])
  })
})

describe('undoing a fork', () => {
  test('hides the forks and keeps their spend and their numbers', async () => {
    const { app, root, undo, graph, cost } = await twoForks()
    const spent = cost()
    expect((await undo()).label).toBe('Forked 2 branches from step 2')
    expect(labelsIn(graph())).toEqual(['root'])
    expect(cost()).toBe(spent)
    expect((await app.fork(root.id, ['Again.']))[0].number).toBe('1.3')
  })

  test('stops a running fork and no other, and redo lets it go on', async () => {
    const { app, root, undo, redo } = await twoForks()
    const held = gate()
    app.model.respond = ({ replies, prompt }) =>
      replies > 0 ? say('Done', held) : call(...write('base', prompt))
    const [other] = await app.startFork(root.id, ['Other.'])
    const [undone] = await app.startFork(root.id, ['Undone.'])
    await until(() => held.arrivals === 2)
    await undo()
    expect(app.kernel.store.branches.get(undone.id)).toMatchObject({ status: 'stopped', hidden: true })
    expect([app.branch(other.id).status, app.filesAt(other.id)]).toEqual(['running', { base: 'Other.' }])
    held.open()
    await redo()
    expect((await app.rest(undone)).result.verdict).toBe('done')
  })

  test('is refused once a person has built on it', async () => {
    const { app, root, a, b, undo } = await twoForks()
    const [{ id: operation }] = listOperations(app.kernel, { run: root.run }).undo
    await app.fork(b.id, ['Deeper.'])
    await expect(undo({ operation })).rejects.toThrow('has been forked since')
    await undo()
    await app.send(a.id, 'More.')
    await expect(undo()).rejects.toThrow('has been taken further since')
  })
})

test('operations are undone newest first, redone in their order, and forgotten by a new one', async () => {
  const { app, root, a, b, merge, undo, redo } = await twoForks()
  const labels = (operations) => operations.map(({ label }) => label.slice(0, 8))
  await merge(root, [a])
  await merge(root, [b])
  expect(labels(await Promise.all([undo(), undo(), undo()]))).toEqual(['Merged b', 'Merged a', 'Forked 2'])
  await expect(undo()).rejects.toMatchObject({ code: 'nothing-to-undo' })
  expect(labels([await redo(), await redo()])).toEqual(['Forked 2', 'Merged a'])
  await expect(undo({ project: null })).rejects.toMatchObject({ code: 'nothing-to-undo' })
  await app.fork(root.id, ['New.'])
  await expect(redo()).rejects.toMatchObject({ code: 'nothing-to-redo' })
})

describe('one operation alone', () => {
  test('an apply is undone behind a fork that cannot be, and the own line stays', async () => {
    const work = await worked({ 'a.txt': 'one\n\n\n\ntwo\n' }, [write('a.txt', 'ONE\n\n\n\ntwo\n')])
    const { app, root } = work
    work.byHand({ 'a.txt': 'one\n\n\n\ntwo\nmine\n' })
    const { operation } = await work.apply()
    const [fork] = await app.fork(root.id, ['Other.'])
    await app.send(fork.id, 'More.')
    await expect(work.undo()).rejects.toMatchObject({ hint: expect.stringContaining('anabranch operations') })
    await work.undo({ operation })
    expect(work.folder()).toEqual({ 'a.txt': 'one\n\n\n\ntwo\nmine\n' })
    await app.kernel.operations.redoOperation({ operation })
    expect(work.folder()).toEqual({ 'a.txt': 'ONE\n\n\n\ntwo\nmine\n' })
  })

  test('a fork is redone only after the fork that made its parent', async () => {
    const { app, a, undo, redo, graph } = await twoForks()
    await app.fork(a.id, ['Deeper.'])
    const [deeper, first] = [await undo(), await undo()]
    await expect(redo({ operation: deeper.id })).rejects.toMatchObject({
      hint: expect.stringContaining(`operation ${first.id}`),
    })
    expect(graph().branches).toHaveLength(1)
    for (const { id } of [first, deeper]) await redo({ operation: id })
    expect(graph().branches).toHaveLength(4)
  })

  test('the oldest of many is still listed', async () => {
    const { app, root } = await twoForks()
    for (let count = 0; count < 50; count++)
      app.kernel.store.operations.add({ run: root.run, kind: 'archive', label: 'Later' })
    expect(listOperations(app.kernel, { run: root.run }).undo).toHaveLength(50)
    expect(listOperations(app.kernel, { run: root.run }, true).undo.at(-1).kind).toBe('fork')
  })
})
