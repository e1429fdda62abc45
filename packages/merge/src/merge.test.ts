import type { StepId } from '@anabranch/core'
import { describe, expect, test, vi } from 'vitest'
import { filesOf, lines, newRun } from './history.fixture.ts'

describe('bases', () => {
  test('edits from many forks meet in one file', async () => {
    const { root, step, merge } = newRun({ f: lines() })
    const forks = [1, 4, 7].map((line) => step(root, { f: lines({ [line]: 'new' }) }))
    const merged = await merge(root, forks)
    expect(filesOf(merged.tree)).toEqual({ f: lines({ 1: 'new', 4: 'new', 7: 'new' }) })
    expect(merged).toMatchObject({ mergedHeads: forks, combined: [{ path: 'f', by: 'line' }] })
  })

  test('a head that was merged before brings nothing, even after the target reverted it', async () => {
    const { root, step, merge, land } = newRun({ f: 'old' })
    const fork = step(root, { f: 'new' })
    const reverted = step(await land(root, [fork]), { f: 'old' })
    expect(await merge(reverted, [fork])).toMatchObject({
      changes: [],
      mergedHeads: [],
      sources: [{ alreadyMerged: true }],
    })
  })

  test('a second merge starts from the first, so a settled conflict stays settled', async () => {
    const { root, step, merge, land } = newRun({ f: lines() })
    const target = step(root, { f: lines({ 2: 'ours' }) })
    const fork = step(root, { f: lines({ 2: 'theirs' }) })
    const first = await land(target, [fork], { prefer: target })
    const again = await merge(first, [step(fork, { f: lines({ 2: 'theirs', 9: 'more' }) })])
    expect(filesOf(again.tree)).toEqual({ f: lines({ 2: 'ours', 9: 'more' }) })
  })

  //   root ── target
  //      └── shared ── a
  //               └─── b
  test('each pair of sides is compared against its own base', async () => {
    const { root, step, merge } = newRun({ f: 'top\n\nend\n', g: 'old' })
    const around = (middle: string, top = 'top') => `${top}\n\n${middle}end\n`
    const shared = step(root, { f: around(lines()), g: 'new', added: lines({}, 'added') })
    const a = step(shared, { f: around(lines({ 3: 'a' })), g: 'old', added: null, moved: lines({}, 'added') })
    const b = step(shared, { f: around(lines({ 9: 'b' })), added: lines({ 1: 'b' }, 'added') })
    const merged = await merge(step(root, { f: around('', 'TOP') }), [a, b])
    expect(filesOf(merged.tree)).toEqual({
      f: around(lines({ 3: 'a', 9: 'b' }), 'TOP'),
      g: 'old',
      moved: lines({ 1: 'b' }, 'added'),
    })
  })

  //   root ── x ──┬── left
  //      │        ╳
  //      └─── y ──┴── right
  test('after a criss-cross, edits to what both ancestors brought are clean', async () => {
    const { root, step, merge, land } = newRun({ f: lines() })
    const [x, y] = [step(root, { f: lines({ 2: 'x' }) }), step(root, { f: lines({ 8: 'y' }) })]
    const left = step(await land(x, [y]), { f: lines({ 2: 'x', 8: 'y again' }) })
    const right = step(await land(y, [x]), { f: lines({ 8: 'y' }) })
    expect(filesOf((await merge(left, [right])).tree)).toEqual({ f: lines({ 8: 'y again' }) })
  })

  test.each([
    ['text', ''],
    ['binary', '\0'],
  ])('a criss-cross that settled a %s conflict both ways conflicts again', async (_, mark) => {
    const { root, step, merge, land } = newRun({ f: `${mark}old\n` })
    const [x, y] = [step(root, { f: `${mark}x\n` }), step(root, { f: `${mark}y\n` })]
    const left = await land(x, [y], { prefer: x })
    expect((await merge(left, [await land(y, [x], { prefer: y })])).conflicts).toHaveLength(1)
    expect(
      (await merge(left, [step(await land(y, [x], { prefer: y }), { f: `${mark}old\n` })])).conflicts,
    ).toHaveLength(1)
    expect(filesOf((await merge(left, [await land(y, [x], { prefer: x })])).tree)).toEqual({
      f: `${mark}x\n`,
    })
  })

  test('the markers in a base merged from conflicting ancestors never land', async () => {
    const { root, step, merge, land } = newRun({ f: 'old\n' })
    const [x, y] = [step(root, { f: 'x\n' }), step(root, { f: 'y\n' })]
    const [left, right] = [await land(x, [y], { prefer: x }), await land(y, [x], { prefer: y })]
    const fingerprint = (await merge(left, [right])).conflicts[0]?.fingerprint as string
    const resolutions = { [fingerprint]: { kind: 'hunks', choices: [{ base: true }] } } as const
    await expect(merge(left, [right], { resolutions })).rejects.toMatchObject({ code: 'conflict-markers' })
  })

  test('three sides that overruled each other in a circle conflict', async () => {
    const { root, step, merge, land } = newRun({ f: 'old' })
    const [x, y, z, other] = [...'xyzo'].map((f) => step(root, { f })) as [StepId, StepId, StepId, StepId]
    const circle = [
      await land(x, [y], { prefer: x }),
      await land(y, [z], { prefer: y }),
      await land(z, [x], { prefer: z }),
    ]
    expect((await merge(other, circle)).conflicts[0]?.sides.filter(({ involved }) => involved)).toHaveLength(
      4,
    )
  })

  test('a fresh agent merges against its base step, and a second root against the starting tree', async () => {
    const { root, step, merge } = newRun({ f: 'start', g: 'start' })
    const middle = step(root, { f: 'middle' })
    const fresh = step(null, { f: 'fresh' }, { base: middle })
    const merged = await merge(step(middle), [fresh, step(null, { g: 'other root' })])
    expect(filesOf(merged.tree)).toEqual({ f: 'fresh', g: 'other root' })
  })

  test('a chain of 100,000 steps merges, and is not read when the sides part near its end', async () => {
    const { root, step, merge, history } = newRun({}, (count) => count)
    let head = root
    for (let count = 0; count < 100_000; count++) head = step(head)
    const [a, b, early] = [step(head, { a: 'a' }), step(head, { b: 'b' }), step(root, { c: 'c' })]
    expect(filesOf((await merge(a, [early])).tree)).toEqual({ a: 'a', c: 'c' })
    const lookups = vi.spyOn(history, 'step')
    expect(filesOf((await merge(a, [b])).tree)).toEqual({ a: 'a', b: 'b' })
    expect(lookups).toHaveBeenCalledTimes(3)
  })

  test('a long ladder of criss-crosses merges', async () => {
    const { root, step, merge, treeOf } = newRun({})
    let [left, right] = [root, root]
    for (let rung = 0; rung < 3000; rung++) {
      ;[left, right] = [step(left, {}, { merged: [right] }), step(right, {}, { merged: [left] })]
    }
    const fork = step(right, { f: 'new' })
    expect((await merge(left, [fork])).tree).toBe(treeOf(fork))
  })
})

describe('picking files', () => {
  test('a pick records no ancestry, so a full merge still brings the rest', async () => {
    const { root, step, merge, land, treeOf } = newRun({ f: lines(), g: 'old', gone: 'x' })
    const fork = step(root, { f: lines({ 1: 'fork' }), g: 'new', gone: null })
    const target = step(root, { f: lines({ 9: 'target' }) })
    const picked = await land(target, [{ id: fork, head: fork, paths: ['f', 'gone'] }])
    const f = lines({ 1: 'fork', 9: 'target' })
    expect(filesOf(treeOf(picked))).toEqual({ f, g: 'old' })
    expect(filesOf((await merge(picked, [fork])).tree)).toEqual({ f, g: 'new' })
  })

  test('files, folders and renames are picked from several branches at once', async () => {
    const { root, step, merge } = newRun({ old: lines() })
    const shared = step(root, { unpicked: 'x' })
    const a = step(shared, { old: null, new: lines(), 'docs/x': 'a' })
    const b = step(shared, { 'docs/x': 'b', 'docs/y': 'b' })
    const merged = await merge(root, [
      { id: a, head: a, paths: ['new'] },
      { id: b, head: b, paths: ['docs'] },
    ])
    expect(filesOf(merged.tree)).toEqual({ new: lines(), 'docs/x': 'b', 'docs/y': 'b' })
  })

  test('a path may be written as a shell completes it', async () => {
    const { root, step, merge } = newRun({ f: 'x' })
    const head = step(root, { 'src/a': 'a', 'test/b': 'b', other: 'c' })
    const { changes } = await merge(root, [{ id: 'a', head, paths: ['./src/a', 'test/'] }])
    expect(changes.map(({ path }) => path)).toEqual(['src/a', 'test/b'])
  })

  test('a mistyped path is refused', async () => {
    const { root, step, merge } = newRun({ f: 'x' })
    await expect(merge(root, [{ id: 'a', head: step(root), paths: ['F'] }])).rejects.toMatchObject({
      code: 'unknown-path',
    })
  })
})

describe('warnings', () => {
  test('a read after the fork is stale if another side changed the file', async () => {
    const { root, step, merge } = newRun({ early: '1', late: '1', same: '1', untouched: '1' })
    const fork = step(root, {}, { reads: ['early'] })
    const reader = step(step(fork, {}, { reads: ['late', 'same', 'untouched'] }), { same: '2' })
    const writer = step(fork, { early: '2', late: '2', same: '2' }, { reads: ['late'] })
    expect((await merge(fork, [reader, writer])).warnings).toEqual([
      { kind: 'stale-read', path: 'late', side: reader, by: writer },
    ])
  })

  test('a dependency manifest is noted only if the merge changes it', async () => {
    const { root, step, merge } = newRun({})
    const merged = await merge(step(root, { 'go.mod': 'x' }), [
      step(root, { 'api/requirements-dev.txt': 'x', 'notes.txt': 'x' }),
    ])
    expect(merged.warnings).toEqual([{ kind: 'dependency-manifest', path: 'api/requirements-dev.txt' }])
  })

  test.each(['go.work', 'packages.lock.json', 'dev-requirements.txt', 'build.sbt'])(
    '%s counts as a dependency manifest',
    async (path) => {
      const { root, step, merge } = newRun({})
      const merged = await merge(step(root, { other: 'x' }), [step(root, { [path]: 'x' })])
      expect(merged.warnings).toEqual([{ kind: 'dependency-manifest', path }])
    },
  )

  test('a new file in a folder that moved stays, with a warning', async () => {
    const { root, step, merge } = newRun({ 'src/a': 'a', 'keep/b': 'b', 'keep/c': 'c' })
    const mover = step(root, { 'src/a': null, 'lib/a': 'a', 'keep/b': null })
    const adder = step(root, { 'src/new': 'n', 'keep/new': 'n' })
    expect((await merge(mover, [adder])).warnings).toEqual([
      { kind: 'left-behind', path: 'src/new', side: adder, by: mover },
    ])
  })
})
