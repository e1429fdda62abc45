import { ranksOf, touchedTests } from '@anabranch/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { comparisonOf } from './comparison.ts'
import { fileRows, pickedPaths } from './file-table.ts'
import { diffProse } from './word-diff.ts'

const version = (hash, type = 'file') => ({ type, hash, size: 1 })
const changed = (path, more = {}) => ({
  path,
  renamedFrom: null,
  before: version('old'),
  after: version('new'),
  binary: false,
  added: 1,
  removed: 1,
  hunks: [],
  ...more,
})
const changesOf = (byBranch) =>
  new Map(
    Object.entries(byBranch).map(([id, files]) => [
      id,
      { files, counts: { files: files.length, added: files.length, removed: 0 } },
    ]),
  )

describe('where branches part', () => {
  const step = (id, parent, tree, more) => [id, { id, parent, base: null, tree, detail: {}, ...more }]
  const pass = { command: 'test', passes: 1, runs: 1 }
  const steps = new Map([
    step('task', null, 't0'),
    step('edit', 'task', 't1', { check: pass }),
    step('answer', 'edit', 't1'),
    step('a', 'answer', 't2'),
    step('fresh', null, 't1', { base: 'edit' }),
    step('other', null, 't0'),
  ])
  const compare = (...heads) =>
    comparisonOf(
      { steps, run: { options: {} } },
      heads.map((head, at) => ({ head, options: {}, label: 'try', number: `1.${at + 1}` })),
    )

  test('a parent and its fork part at the parent’s head, and a check holds only while the files do', () => {
    const { forkPoint, forkPointChecks, columns } = compare('answer', 'a')
    expect([forkPoint.id, forkPointChecks]).toEqual(['answer', [pass]])
    expect(columns.map(({ name, steps, check }) => [name, steps.length, check])).toEqual([
      ['try (1.1)', 0, pass],
      ['try (1.2)', 1, undefined],
    ])
  })

  test('a fresh agent parts where it got its files, and two roots share no step', () => {
    expect(compare('a', 'fresh').forkPoint.id).toBe('edit')
    expect(compare('a', 'other').forkPoint).toBeUndefined()
  })
})

describe('the file table', () => {
  test('equal versions are no overlap, but another mode or a deletion is', () => {
    const rows = fileRows(
      ['a', 'b'],
      changesOf({
        a: [changed('same'), changed('mode'), changed('gone')],
        b: [
          changed('same'),
          changed('mode', { after: version('new', 'executable') }),
          changed('gone', { after: null }),
        ],
      }),
    )
    expect(rows.map(({ path, overlap, cells }) => [path, overlap, cells.get('b').sameAs])).toEqual([
      ['gone', true, undefined],
      ['mode', true, undefined],
      ['same', false, 'a'],
    ])
  })

  test('a rename meets an edit on the old name’s row, and picking it takes both paths', () => {
    const rows = fileRows(
      ['a', 'b'],
      changesOf({ a: [changed('to', { renamedFrom: 'from' })], b: [changed('from')] }),
    )
    expect(rows).toMatchObject([{ path: 'from', overlap: true }])
    expect([...pickedPaths(rows, { a: ['from'], b: ['no longer changed'] })]).toEqual([['a', ['from', 'to']]])
  })
})

describe('existing tests', () => {
  test.each(['a.test.ts', 'pkg/a_test.go', 'test_a.py', 'tests/a.rs', 'spec/a.rb', 'src/CartTest.java'])(
    '%s is one',
    (path) => expect(touchedTests([changed(path)])).toEqual([{ path, how: 'changed' }]),
  )

  test.each(['latest.ts', 'contest/a.ts', 'src/inspect.ts', 'testimony.md'])('%s is none', (path) =>
    expect(touchedTests([changed(path)])).toEqual([]),
  )

  const gaining = (line) => ({ removed: 0, hunks: [{ lines: [line] }] })
  test.each([
    ['deleting one', { after: null }, 'removed'],
    ['renaming one out of the suite', { path: 'a.old', renamedFrom: 'test_a.py' }, 'removed'],
    ['adding a line that switches one off', gaining('+@pytest.mark.skip'), 'changed'],
    ['adding a case', gaining('+def test_more():'), 'extended'],
    [
      'moving one as it is',
      { path: 'test_b.py', renamedFrom: 'test_a.py', after: version('old') },
      undefined,
    ],
    ['writing a new one', { before: null }, undefined],
  ])('%s', (_, more, how) => expect(touchedTests([changed('test_a.py', more)])[0]?.how).toBe(how))
})

test('ranks by passes, then sound tests, then the smallest real change, and leaves out what still runs', () => {
  const column = (id, passes, status = 'ended') => ({
    branch: { id, status, costUsd: 1, result: { verdict: passes === 50 ? 'done' : 'failed' } },
    check: { passes, runs: 50 },
  })
  const sound = ['idle', 'cheats', 'large', 'small', 'twin'].map((id) => column(id, 50))
  const changes = changesOf({
    idle: [],
    cheats: [changed('a.test.ts')],
    large: [changed('a'), changed('b')],
    small: [changed('a')],
    twin: [changed('a')],
  })
  const ranks = ranksOf(
    [column('worst', 3), column('flaky', 47), column('busy', 50, 'running'), ...sound],
    changes,
  )
  expect(Object.fromEntries(ranks)).toEqual({
    small: 1,
    twin: 1,
    large: 3,
    idle: 4,
    cheats: 5,
    flaky: 6,
    worst: 7,
  })
})

test('a word diff holds both texts exactly', () => {
  const text = fc
    .array(fc.constantFrom('one', 'two', 'שלום', ' ', ' ', '\n', '.'))
    .map((words) => words.join(''))
  const without = (pieces, side) => pieces.flatMap((piece) => (piece[side] ? [] : piece.value)).join('')
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { pieces } = diffProse(before, after)
      expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after])
    }),
    { seed: 1 },
  )
})
