import { listPendingMerges } from '@anabranch/graph'
import { call, gate, say, until } from '@anabranch/testkit'
import { entryAt } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { bash, forked, numbered, plan, write } from './merge.fixture.ts'

const lines = (edits) => numbered(30, edits)

/** a and b disagree on line 5 of x and y, and on line 25 of x. Only b edits line 15 of x. */
async function conflicting() {
  const sides = await forked(
    { x: lines(), y: lines() },
    {
      a: plan('A.', write('x', lines({ 5: 'a', 25: 'a' })), write('y', lines({ 5: 'a' }))),
      b: plan('B.', write('x', lines({ 5: 'b', 15: 'only b', 25: 'b' })), write('y', lines({ 5: 'b' }))),
    },
  )
  const pending = await sides.merge(sides.a, [sides.b])
  const resolve = (path, resolution, more = {}) =>
    sides.app.engine.merges.resolve(pending.id, { path, resolution, ...more })
  return { ...sides, pending, resolve }
}

const pathsOf = (conflicts) => conflicts.map(({ path }) => path)

describe('a merge with conflicts', () => {
  test('waits through a restart with the target unchanged, and lands with its last resolution', async () => {
    const { app, a, b, pending, resolve, merge } = await conflicting()
    expect(pending).toMatchObject({ state: 'pending', step: null, tree: null })
    expect(pathsOf((await resolve('x', { take: a.id })).conflicts)).toEqual(['y'])
    await app.restart()
    expect(app.branch(a.id).head).toBe(a.head)
    expect(await merge(a, [b])).toMatchObject({ id: pending.id, conflicts: [{ path: 'y', kind: 'content' }] })

    const landed = await resolve('y', { take: 'b' })
    expect(landed).toMatchObject({ state: 'landed', step: app.branch(a.id).head })
    expect(app.filesAt(a.id)).toEqual({ x: lines({ 5: 'a', 15: 'only b', 25: 'a' }), y: lines({ 5: 'b' }) })
    expect(listPendingMerges(app.kernel, a.run)).toEqual([])
    await expect(resolve('y', { take: a.id })).rejects.toMatchObject({ code: 'merge-landed' })
  })

  test('stops and archives a proposal that is still at work when it lands', async () => {
    const { app, a, pending, resolve } = await conflicting()
    const held = gate()
    app.model.respond = () => [held, 'Settled.']
    const { id } = await app.engine.merges.proposeResolution(pending.id, {})
    await until(() => held.arrivals > 0)
    await resolve('x', { take: a.id })
    await resolve('y', { take: a.id })
    await until(() => app.branch(id).archived)
    expect(app.branch(id).status).toBe('stopped')
  })

  test('is resolved hunk by hunk', async () => {
    const { app, a, b, pending, resolve } = await conflicting()
    const { segments } = await app.engine.merges.describeConflict(pending.id, 'x')
    expect(segments[1]).toEqual({
      type: 'hunk',
      base: 'line 5\n',
      sides: [
        { branches: [a.id], text: 'a\n' },
        { branches: [b.id], text: 'b\n' },
      ],
    })
    await resolve('x', { hunks: [{ take: [b.id, a.id] }, { text: 'mine\n' }] })
    await resolve('y', { hunks: [{ base: true }] })
    expect(app.filesAt(a.id)).toEqual({ x: lines({ 5: 'b\na', 15: 'only b', 25: 'mine' }), y: lines() })
  })

  test('follows a rule, which a person can overrule', async () => {
    const { app, a, pending, resolve } = await conflicting()
    await app.engine.merges.change(pending.id, { prefer: '1.2' })
    const held = await resolve('y', { take: a.id }, { hold: true })
    expect(held).toMatchObject({
      state: 'pending',
      resolved: [
        { path: 'x', by: 'rule' },
        { path: 'y', by: 'person' },
      ],
    })
    await app.engine.merges.land(pending.id, { expect: held.outcome })
    expect(app.filesAt(a.id)).toEqual({ x: lines({ 5: 'b', 15: 'only b', 25: 'b' }), y: lines({ 5: 'a' }) })
  })

  test('keeps the resolutions whose inputs are the same when the target moves', async () => {
    const { app, a, pending, resolve } = await conflicting()
    await resolve('x', { take: 'b' })
    await resolve('y', { take: 'b' }, { hold: true })
    await app.send(a.id, plan('More.', write('y', lines({ 5: 'a again' }))))
    expect(await app.engine.merges.get(pending.id)).toMatchObject({
      conflicts: [{ path: 'y' }],
      resolved: [{ path: 'x' }],
    })
    const late = resolve('y', { take: 'b' }, { key: pending.conflicts[1].key })
    await expect(late).rejects.toMatchObject({ code: 'conflict-changed' })
    expect((await resolve('y', { take: 'a' })).state).toBe('landed')
  })

  test('refuses a bad resolution by name, and stays as it was', async () => {
    const { app, root, pending, resolve } = await conflicting()
    const before = [app.kernel.store.objects.count(), app.kernel.store.events.latest()]
    for (const [path, resolution, code] of [
      ['x', { text: 'a\n<<<<<<< a\nb\n' }, 'conflict-markers'],
      ['y', { hunks: [{ text: '>>>>>>> b\n' }] }, 'conflict-markers'],
      ['x', { hunks: [{ base: true }] }, 'invalid-resolution'],
      ['x', { take: root.id }, 'unknown-side'],
      ['z', { delete: true }, 'no-such-conflict'],
    ]) {
      await expect(resolve(path, resolution)).rejects.toMatchObject({ code })
    }
    expect(await app.engine.merges.land(pending.id, {})).toEqual(pending)
    expect([app.kernel.store.objects.count(), app.kernel.store.events.latest()]).toEqual(before)
    await app.engine.merges.abandon(pending.id.slice(0, 6))
    await expect(app.engine.merges.get(pending.id)).rejects.toMatchObject({ code: 'unknown-merge' })
  })

  test('lands once when two files are resolved at the same moment', async () => {
    const { app, a, resolve } = await conflicting()
    await Promise.all([resolve('x', { take: 'b' }), resolve('y', { take: 'b' })])
    expect(app.log(a.id).filter(({ kind }) => kind === 'merge')).toHaveLength(1)
    expect(app.filesAt(a.id).y).toBe(lines({ 5: 'b' }))
  })

  test('offers whole files for binary and deleted ones, and keeps their bytes', async () => {
    const { app, a, b, merge } = await forked(
      { 'logo.bin': Buffer.from([0, 1]), old: 'old\n' },
      {
        a: plan('A.', bash("printf '\\0a' > logo.bin; rm old")),
        b: plan('B.', bash("printf '\\0b' > logo.bin; echo new > old")),
      },
    )
    const { id, conflicts } = await merge(a, [b])
    expect(conflicts).toMatchObject([
      { kind: 'binary', delegable: false },
      { kind: 'edit-delete', delegable: true },
    ])
    expect(await app.engine.merges.describeConflict(id, 'old')).toMatchObject({
      segments: null,
      sides: [{ note: 'deleted it', version: null }, { note: 'edited it' }],
    })
    const bytes = Buffer.from([0, 255, 13, 10])
    await app.engine.merges.resolve(id, {
      path: 'logo.bin',
      resolution: { base64: bytes.toString('base64') },
    })
    const { tree } = await app.engine.merges.resolve(id, { path: 'old', resolution: { take: a.id } })
    const { objects } = app.kernel.store
    expect(Buffer.from(objects.read(entryAt(objects, tree, 'logo.bin').hash))).toEqual(bytes)
    expect(entryAt(objects, tree, 'old')).toBeNull()
  })
})

describe("an agent's proposal", () => {
  test('is a branch with no markers in its files, and lands only when accepted', async () => {
    const { app, a, b, pending } = await conflicting()
    const held = gate()
    const edit = (path) => call('edit_file', { path, old_string: 'line 4\na\n', new_string: 'line 4\nab\n' })
    app.model.respond = ({ replies }) =>
      replies > 0 ? 'Joined.' : [say('On it', held), edit('x'), edit('y')]
    const proposal = await app.engine.merges.proposeResolution(pending.id, {})
    await held.reached
    expect(app.model.requests.at(-1).prompt).toContain(
      '<<<<<<< this branch\na\n||||||| base\nline 5\n=======\nb\n>>>>>>> 1.2 "b"',
    )
    expect(app.filesAt(proposal.id).x).toBe(lines({ 5: 'a', 15: 'only b', 25: 'a' }))
    await expect(app.engine.merges.acceptProposal(pending.id, {})).rejects.toMatchObject({
      code: 'proposal-unfinished',
    })
    held.open()
    await app.rest(proposal)
    expect(app.branch(a.id).head).toBe(a.head)

    expect((await app.engine.merges.acceptProposal(pending.id, {})).resolved).toMatchObject([
      { by: 'agent' },
      { by: 'agent' },
    ])
    expect(app.filesAt(a.id)).toEqual({ x: lines({ 5: 'ab', 15: 'only b', 25: 'a' }), y: lines({ 5: 'ab' }) })
    expect(app.log(a.id).at(-1).merged).toEqual([b.head])
    expect(app.branch(proposal.id).archived).toBe(true)
  })

  test('leaves decided hunks alone, and is refused once its file has changed', async () => {
    const { app, a, pending } = await conflicting()
    const proposal = await app.rest(
      await app.engine.merges.proposeResolution(pending.id, { path: 'x', hunks: [{ take: ['b'] }, null] }),
    )
    expect(app.model.requests.at(-1).prompt.match(/<{7}/g)).toHaveLength(1)
    expect((await app.engine.merges.describeConflict(pending.id, 'x')).proposed).toEqual({
      text: lines({ 5: 'b', 15: 'only b', 25: 'a' }),
      changed: false,
    })
    expect(proposal.label).toBe('resolve x')
    await expect(app.engine.merges.acceptProposal(pending.id, {})).rejects.toMatchObject({
      code: 'proposal-empty',
    })
    await app.send(a.id, plan('More.', write('x', lines({ 5: 'a again' }))))
    await expect(app.engine.merges.acceptProposal(pending.id, {})).rejects.toMatchObject({
      code: 'proposal-outdated',
    })
  })
})
