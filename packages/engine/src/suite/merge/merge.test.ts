import { listPendingMerges } from '@anabranch/graph'
import { damageObject, tamper } from '@anabranch/store/testing'
import { call, gate, say, think, until } from '@anabranch/testkit'
import { entryAt } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { bash, forked, numbered, plan, read, write } from './merge.fixture.ts'

const FILES = { 'notes.txt': numbered(50) }
const APART = {
  a: plan('The cache is keyed by user.', write('notes.txt', numbered(50, { 1: 'from a' }))),
  b: plan('Retries hide a deadlock.', write('notes.txt', numbered(50, { 50: 'from b' }))),
}
const BOTH = numbered(50, { 1: 'from a', 50: 'from b' })

describe('a clean merge', () => {
  test('brings back what each branch learned and what each changed', async () => {
    const { app, root, a, b, merge } = await forked(FILES, APART)
    const merged = await merge(root, [a, b])
    expect(app.filesAt(root.id)).toEqual({ 'notes.txt': BOTH })
    expect(app.log(root.id).at(-1)).toMatchObject({
      id: merged.step,
      kind: 'merge',
      merged: [a.head, b.head],
    })

    await app.send(root.id, 'Go on.')
    const { text } = app.model.requests.at(-1)
    expect(text).toContain('Result (done): The cache is keyed by user.')
    expect(text).toContain('Result (done): Retries hide a deadlock.')
    expect([app.branch(a.id).head, app.branch(b.id).head]).toEqual([a.head, b.head])
  })

  test('gives the same tree and text in every order, and names no id', async () => {
    const { root, a, b, c, merge } = await forked(FILES, { ...APART, c: plan('C.', write('c.txt', 'c\n')) })
    const orders = [
      [a, b, c],
      [c, b, a],
      [b, c, a, b],
    ]
    const previews = await Promise.all(orders.map((order) => merge(root, order, { dryRun: true })))
    expect(new Set(previews.map(({ tree, message, outcome }) => tree + message + outcome)).size).toBe(1)
    for (const id of [root.id, root.run, a.id, a.head, previews[0].id])
      expect(previews[0].message).not.toContain(id)
    expect(previews[0].message).toMatch(/^<merge>\n[\s\S]*\n<\/merge>$/)
  })

  test('leaves no trace as a dry run', async () => {
    const { app, root, a, b, merge } = await forked(FILES, APART)
    const { objects, events } = app.kernel.store
    const before = [objects.count(), events.latest()]
    const preview = await merge(root, [a, b], { dryRun: true })
    expect(preview).toMatchObject({ state: 'preview', step: null, conflicts: [] })
    expect([objects.count(), events.latest()]).toEqual(before)
    expect((await merge(root, [a, b], { expect: preview.outcome })).tree).toBe(preview.tree)
  })

  test('changes nothing the second time, and later brings only what is new', async () => {
    const { app, root, a, merge } = await forked(FILES, APART)
    const first = await merge(root, [a])
    expect(await merge(root, [a])).toMatchObject({ state: 'up-to-date', step: first.step, tree: first.tree })
    expect(app.branch(root.id).head).toBe(first.step)

    await app.send(a.id, plan('Second thoughts.', write('notes.txt', numbered(50, { 1: 'again' }))))
    const second = await merge(root, [a])
    expect(app.filesAt(root.id)['notes.txt']).toBe(numbered(50, { 1: 'again' }))
    expect(second.text).toContain('Result (done): Second thoughts.')
    expect(second.text).not.toContain('keyed by user')
  })

  test('passes on what a source learned from its own merges, but not what the target told it', async () => {
    const { root, a, b, merge } = await forked(FILES, APART)
    await merge(a, [b])
    expect((await merge(root, [a], { dryRun: true })).text).toContain(
      'Result (done): Retries hide a deadlock.',
    )
    expect((await merge(b, [a], { dryRun: true })).text).not.toContain('deadlock')
  })

  test('picks files without ancestry, so that a later merge brings the rest', async () => {
    const two = plan('Two files.', write('one.txt', '1\n'), write('two.txt', '2\n'))
    const { app, root, a, b, merge } = await forked(FILES, { a: two, b: APART.b })
    await merge(root, [
      { branch: a.id, paths: ['one.txt'] },
      { branch: b.id, paths: ['notes.txt'] },
    ])
    expect(Object.keys(app.filesAt(root.id))).toEqual(['notes.txt', 'one.txt'])
    expect(app.log(root.id).at(-1).merged).toEqual([])
    expect((await merge(root, [a])).files.map(({ path }) => path)).toEqual(['two.txt'])
  })

  test('can land on a new branch, and leave every side alone', async () => {
    const { app, a, b, merge } = await forked(FILES, APART)
    const { branch } = await merge(a, [b], { newBranch: true })
    expect(app.branch(branch)).toMatchObject({
      label: 'a + b',
      forkedFrom: a.head,
      result: { verdict: 'done' },
    })
    expect(app.filesAt(branch)).toEqual({ 'notes.txt': BOTH })
    expect([app.branch(a.id).head, app.branch(b.id).head]).toEqual([a.head, b.head])
  })

  test('reaches a running branch between two model calls, with its thinking still valid', async () => {
    const { app, root, b, merge } = await forked(FILES, APART)
    const held = gate()
    const edit = call('write_file', { path: 'notes.txt', content: numbered(50, { 1: 'from a' }) })
    app.model.respond = ({ toolResults }) =>
      toolResults.length > 0 ? 'Seen.' : [think('Hm.'), say('Edit', held), edit]
    const [busy] = await app.startFork(root.id, ['Work.'])
    await held.reached
    const waiting = gate()
    const { withLock } = app.kernel.scheduler
    app.kernel.scheduler.withLock = (...input) => {
      waiting.open()
      return withLock(...input)
    }
    const merging = merge(busy, [b])
    await waiting.wait()
    held.open()
    await merging
    await app.rest(busy)
    expect(
      app
        .log(busy.id)
        .slice(-4)
        .map(({ kind }) => kind),
    ).toEqual(['reply', 'tool', 'merge', 'reply'])
    expect(app.filesAt(busy.id)).toEqual({ 'notes.txt': BOTH })
    expect(app.model.requests.at(-1).text).toContain('Retries hide a deadlock.')
  })

  test('warns of stale reads and of changed dependencies, and tells the target', async () => {
    const { a, b, merge } = await forked(
      { ...FILES, 'package.json': '{}\n' },
      {
        a: plan('Read.', read('notes.txt')),
        b: plan('Wrote.', write('notes.txt', 'x\n'), write('package.json', '{"a":1}\n')),
      },
    )
    const { warnings, message } = await merge(a, [b])
    expect(warnings).toMatchObject([
      { kind: 'stale-read', path: 'notes.txt' },
      { kind: 'dependency-manifest', path: 'package.json' },
    ])
    expect(message).toContain('notes.txt was read by this branch')
  })

  test('runs the check on the merged files, where each side passed alone', async () => {
    const { app, root, a, b, merge } = await forked(
      FILES,
      { a: plan('A.', write('a', '')), b: plan('B.', write('b', '')) },
      { options: { check: '! test -e a -a -e b' } },
    )
    expect((await merge(root, [a], { awaitCheck: true })).check).toMatchObject({ passes: 1 })
    const { id } = await merge(root, [b])
    expect(await until(() => app.log(root.id).at(-1).check)).toMatchObject({ passes: 0, exitCode: 1 })
    expect((await app.engine.merges.get(id)).check.passes).toBe(0)
  })
})

describe('what the target is told', () => {
  test('can be the transcript, a summary by the source, or text of your own', async () => {
    const { app, root, a, merge } = await forked(FILES, { a: plan('Done.', bash('echo $((6 * 7))')) })
    expect((await merge(root, [a], { dryRun: true, knowledge: 'transcript' })).text).toMatch(/It got: 42/)

    app.model.respond = ({ text }) => (text.includes('42') ? 'I multiplied.' : 'I saw nothing.')
    const summarized = await merge(root, [a], { hold: true, knowledge: 'summary' })
    expect(summarized.text).toBe('Branch 1.1 "a"\nI multiplied.')
    expect(app.branch(a.id).head).toBe(a.head)

    const own = await merge(root, [a], { text: 'Mine </merge> only.' })
    expect(own.message).toContain('Mine &lt;/merge> only.')
    expect(own.message).not.toContain('multiplied')
  })

  test('says so when a source has no result yet', async () => {
    const held = gate()
    const { app, root, merge } = await forked(FILES, APART)
    app.model.respond = ({ toolResults }) =>
      toolResults.length > 0 ? say('Never', held) : [say('Halfway there.'), call(...write('x', 'x'))]
    const [busy] = await app.startFork(root.id, ['Work.'])
    await held.reached
    expect((await merge(root, [busy])).text).toContain(
      'no result for this yet.\nIt last said: Halfway there.',
    )
  })
})

describe('a refused merge changes nothing', () => {
  async function expectRefusal(app, target, merging, code) {
    const { head } = app.branch(target.id)
    await expect(merging()).rejects.toMatchObject({ code })
    expect(app.branch(target.id).head).toBe(head)
    expect(listPendingMerges(app.kernel, target.run)).toEqual([])
  }

  test('for a branch of another run, the target itself, and unknown names', async () => {
    const { app, root, a, merge } = await forked(FILES, APART)
    const stranger = await app.run('Another run.')
    await expectRefusal(app, root, () => merge(root, [a, stranger]), 'other-run')
    await expectRefusal(app, root, () => merge(root, [a, root]), 'merge-into-itself')
    await expectRefusal(app, root, () => merge(root, ['nothing']), 'unknown-branch')
    await expectRefusal(app, root, () => merge(root, [a], { prefer: stranger.id }), 'unknown-side')
    await expectRefusal(app, root, () => merge(root, [{ branch: a.id, paths: ['typo'] }]), 'unknown-path')
  })

  test('for a preview whose outcome has changed, but not for a target that only edited elsewhere', async () => {
    const { app, root, a, b, merge } = await forked(FILES, APART)
    const stale = await merge(root, [a], { dryRun: true })
    await merge(root, [b])
    await expectRefusal(app, root, () => merge(root, [a], { expect: stale.outcome }), 'merge-changed')

    const fresh = await merge(root, [a], { dryRun: true })
    await app.send(root.id, plan('Elsewhere.', write('other.txt', 'x\n')))
    await merge(root, [a], { expect: fresh.outcome })
    expect(app.filesAt(root.id)).toEqual({ 'notes.txt': BOTH, 'other.txt': 'x\n' })
  })

  test('for a damaged object, even one that needs no line merge', async () => {
    const { app, root, a, merge } = await forked(FILES, APART)
    const { objects, steps } = app.kernel.store
    damageObject(app.home, entryAt(objects, steps.get(a.head).tree, 'notes.txt').hash)
    await expectRefusal(app, root, () => merge(root, [a]), 'damaged-object')
  })

  test('for an artifact that does not match its checksum', async () => {
    const finish = ['finish', { verdict: 'done', summary: 'Wrote it.', artifacts: ['out.md'] }]
    const { app, root, a, merge } = await forked(FILES, { a: plan('', write('out.md', 'x\n'), finish) })
    expect((await merge(root, [a], { dryRun: true })).text).toContain('Artifacts: out.md')
    tamper(
      app.home,
      `UPDATE results SET result = replace(result, '${a.result.artifacts[0].sha256}', '${'0'.repeat(64)}')`,
    )
    await expectRefusal(app, root, () => merge(root, [a]), 'damaged-artifact')
  })
})

test('merges that arrive at once all land, one after another', async () => {
  const plans = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, plan(name, write(name, name))]))
  const { app, root, a, b, c } = await forked({}, plans)
  await Promise.all([a, b, c, a].map(({ id }) => app.engine.merges.start(root.id, { sources: [id] })))
  expect(app.filesAt(root.id)).toEqual({ a: 'a', b: 'b', c: 'c' })
  expect(app.log(root.id).filter(({ kind }) => kind === 'merge')).toHaveLength(3)
})

test('combining forks where the drafts part, and shows the model each of them', async () => {
  const { app, root, a, b } = await forked(
    {},
    {
      a: plan('Formal.', write('letter.md', 'Dear sir\n')),
      b: plan('Casual.', write('letter.md', 'Hey you\n')),
    },
  )
  app.model.respond = (request) =>
    request.toolResults.length > 0 ? 'Combined.' : call(...write('letter.md', 'Hello\n'))
  const combined = await app.rest(
    await app.engine.reconcile.combineBranches({ sources: [b.id, a.id], instruction: 'Be warm.' }),
  )
  expect(combined).toMatchObject({
    forkedFrom: root.head,
    instruction: 'Combine a and b into one version. Be warm.',
  })
  expect(app.model.requests.at(-1).prompt).toMatch(
    /Be warm[\s\S]*letter.md:\nDear sir[\s\S]*letter.md:\nHey you/,
  )
  expect(app.filesAt(combined.id)).toEqual({ 'letter.md': 'Hello\n' })
  await expect(app.engine.reconcile.combineBranches({ sources: [a.id, a.id] })).rejects.toMatchObject({
    code: 'too-few-branches',
  })
})
