import { describe, expect, test } from 'vitest'
import { type Edits, filesOf, lines, mergeEdits, newRun } from '../history.fixture.ts'

const importOf = (name) => `import { ${name} } from './${name}.js'\n`

test('five sides that each add an import, a function, a test and a changelog line merge in branch order', async () => {
  const project = (...names) => {
    const all = ['zero', ...names]
    const each = (text) => all.map(text).join('')
    return {
      'lib.js': `${each((name) => importOf(`${name}Of`))}${each((name) => `\n/** Gives ${name}. */\nexport function ${name}(x) {\n  return ${name}Of(x)\n}\n`)}`,
      'lib.test.js': `import { ${all.join(', ')} } from './lib.js'\n${each((name) => `\ntest('${name}', () => {\n  assert.ok(${name}(1))\n})\n`)}`,
      'CHANGELOG.md': `# Changes\n\n## Unreleased\n\n${each((name) => `- Add ${name}.\n`)}\n## 1.0\n\n- First.\n`,
    }
  }
  const names = ['one', 'two', 'three', 'four', 'five']
  const { root, step, merge, land, treeOf } = newRun(project())
  const forks = names.map((name) => step(root, project(name)))

  const merged = await merge(root, forks)
  expect(filesOf(merged.tree)).toEqual(project(...names))
  expect(merged.warnings).toEqual([])

  let head = root
  for (const fork of forks) head = await land(head, [fork])
  expect(treeOf(head)).toBe(merged.tree)
})

test('what a fork of a fork removed does not come back from its sibling', async () => {
  const file = (...names) => ({ 'a.js': names.map(importOf).join('') })
  const { root, step, merge } = newRun(file('x'))
  const parent = step(root, file('x', 'p'))
  const [other, remover, keeper] = [
    step(root, file('x', 'o')),
    step(parent, file('x', 'r')),
    step(parent, file('x', 'p', 'k')),
  ]
  expect(filesOf((await merge(other, [step(parent, file('x', 'p', 'r')), keeper])).tree)).toEqual(
    file('x', 'o', 'p', 'r', 'k'),
  )
  const { draft } = await merge(other, [remover, keeper])
  expect(filesOf(draft)['a.js']).not.toContain('p.js')
})

describe('a file with one hunk that merges and one that does not', () => {
  const file = (imports, value) => ({ 'a.js': `// Top.\n\n${imports.map(importOf).join('')}\nx(${value})\n` })
  const merge = (options?, values = [1, 2]) =>
    mergeEdits(file([], 0), [file(['a'], values[0]), file(['b'], values[1])], options)
  const hunksOf = ({ conflicts }) => conflicts[0].segments.filter(({ kind }) => kind === 'conflict')

  test('lists the place that merged, and asks only about the other', async () => {
    const merged = await merge()
    expect(merged.bySyntax).toEqual([
      {
        path: 'a.js',
        line: 3,
        lineCount: 2,
        text: importOf('a') + importOf('b'),
        base: '',
        sides: [
          { side: 'a', text: importOf('a') },
          { side: 'b', text: importOf('b') },
        ],
      },
    ])
    expect(hunksOf(merged)).toMatchObject([{ base: 'x(0)\n' }])
    expect(filesOf((await merge({ prefer: 'b' })).tree)).toEqual(file(['a', 'b'], 2))
  })

  test('can be reopened as its line conflict', async () => {
    const reopened = await merge({ reopen: ['a.js'] })
    expect(reopened).toEqual(await merge({ byLine: true }))
    expect(hunksOf(reopened)).toHaveLength(2)
    expect(reopened.conflicts[0].fingerprint).not.toBe((await merge()).conflicts[0].fingerprint)
  })

  test('keeps a resolution that was made for its line conflict', async () => {
    const [{ fingerprint }] = (await merge({ byLine: true }, [1, 1])).conflicts
    const merged = await merge({ resolutions: { [fingerprint]: { kind: 'take', side: 'b' } } }, [1, 1])
    expect(filesOf(merged.tree)).toEqual(file(['b'], 1))
  })
})

test('bytes that are not UTF-8 come through', async () => {
  const file = (added) => ({ 'a.py': `# caf\xe9\n\n${added}` })
  const { tree } = await mergeEdits(file(''), [file('a = "\xff"\n'), file('b = 1\n')])
  expect(filesOf(tree)).toEqual(file('a = "\xff"\nb = 1\n'))
})

test('a file that is too large to parse keeps its line conflict, and says so', async () => {
  const file = (name) => ({ 'a.js': `${importOf(name)}\n${'x()\n'.repeat(300_000)}` })
  expect(await mergeEdits(file('x'), [file('a'), file('b')])).toMatchObject({
    conflicts: [{ kind: 'content' }],
    warnings: [{ kind: 'not-parsed', path: 'a.js' }],
  })
})

test('a grammar that crashes costs only that file, and says so', async () => {
  // Markdown's grammar overruns a buffer on quotes that are nested this deep.
  const files = (item) => ({ 'a.md': `${'>'.repeat(600)} x\n\n${item}`, 'b.md': `- x\n${item}` })
  expect(await mergeEdits(files(''), [files('- a\n'), files('- b\n')])).toMatchObject({
    conflicts: [{ path: 'a.md' }],
    combined: [{ path: 'b.md', by: 'syntax' }],
    warnings: [{ kind: 'not-parsed', path: 'a.md' }],
  })
})

describe('lock files that conflict', () => {
  const merge = (path, options) =>
    mergeEdits({ [path]: 'x: 1\n' }, [{ [path]: 'x: 1\na: 1\n' }, { [path]: 'x: 1\nb: 1\n' }], options)

  test.each(['pnpm-lock.yaml', 'api/Cargo.lock', 'go.sum'])(
    '%s is the target’s, with a warning',
    async (path) => {
      const merged = await merge(path, { betweenBranches: true })
      expect(filesOf(merged.tree)).toEqual({ [path]: 'x: 1\na: 1\n' })
      expect(merged.warnings).toEqual([{ kind: 'lock-file', path, side: 'a' }])
    },
  )

  test('get one warning, also where only the sources added them', async () => {
    const path = 'yarn.lock'
    const { warnings } = await mergeEdits({}, [{}, { [path]: 'a\n' }, { [path]: 'b\n' }], {
      betweenBranches: true,
    })
    expect(warnings).toEqual([{ kind: 'lock-file', path, side: 'b' }])
  })

  test('are left to the user on the way to their folder, when reopened, and under a rule', async () => {
    const path = 'pnpm-lock.yaml'
    for (const options of [
      {},
      { betweenBranches: true, reopen: [path] },
      { betweenBranches: true, byLine: true },
    ])
      expect((await merge(path, options)).conflicts).toMatchObject([{ path }])
    expect(filesOf((await merge(path, { betweenBranches: true, prefer: 'b' })).tree)[path]).toContain('b: 1')
  })
})

describe('a new file in a folder that moved', () => {
  const [one, two] = [lines({}, 'one'), lines({}, 'two')]
  const base = { 'src/one': one, 'src/deep/two': two }
  const gone = { 'src/one': null, 'src/deep/two': null }
  const movedTo = (folder) => ({ ...gone, [`${folder}/one`]: one, [`${folder}/deep/two`]: two })
  const added = { 'src/more/new': 'new' }

  test.each([0, 1])('goes along, whichever side is the target', async (target) => {
    const [a, b] = target ? [added, movedTo('lib/core')] : [movedTo('lib/core'), added]
    const merged = await mergeEdits(base, [a, b], { betweenBranches: true })
    expect(Object.keys(filesOf(merged.tree)).sort()).toEqual([
      'lib/core/deep/two',
      'lib/core/more/new',
      'lib/core/one',
    ])
    expect(merged.warnings).toMatchObject([
      { kind: 'followed-folder', path: 'lib/core/more/new', from: 'src/more/new' },
    ])
  })

  test.each<[string, Edits, boolean]>([
    ['on the way to the user’s folder', movedTo('lib'), false],
    ['if the folder was split', { ...gone, 'a/one': one, 'b/deep/two': two }, true],
    ['if the folder was removed', gone, true],
    ['if another file has its place', { ...movedTo('lib'), 'lib/more/new': 'other' }, true],
    ['if a file has its folder’s place', { ...movedTo('lib'), 'lib/more': 'other' }, true],
  ])('stays %s', async (_, mover, betweenBranches) => {
    const merged = await mergeEdits(base, [mover, added], { betweenBranches })
    expect(filesOf(merged.tree)).toMatchObject(added)
    expect(merged.warnings).toMatchObject([{ kind: 'left-behind' }])
  })
})
