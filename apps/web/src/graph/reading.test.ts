import fc from 'fast-check'
import { expect, test } from 'vitest'
import { shortenPath } from '../ui/paths.ts'
import { isEdit, labelOf, outcomeOf, shortLabel } from '../ui/step-work.ts'
import { describeFold } from './fold-summary.ts'
import { draw, sketch } from './graph.fixture.ts'
import { indexAt, marksOf } from './outline-marks.ts'
import { columnsOf } from './widths.ts'

const tool = (work, more = {}) => ({ kind: 'tool', name: 'call', detail: { work, ...more } })
const command = (subject, more = {}, tests = undefined) => tool({ kind: 'command', subject, tests }, more)
const edit = (path, added = 2) =>
  tool({ kind: 'edit', paths: [path] }, { changes: { files: 1, added, removed: 1 } })
const read = (path) => tool({ kind: 'read', paths: [path] })

/** Prompt, call with no words, read, edit, passing test and failing test. */
const STEPS = {
  P: () => ({ kind: 'prompt' }),
  c: () => ({ kind: 'reply', detail: { silent: true } }),
  r: () => read('src/a.ts'),
  e: () => edit('src/a.ts'),
  '+': () => command('npm test'),
  '-': () => command('npm test', { failed: true }),
}

function append(run, letters) {
  for (const letter of letters) run.append('root', `${letter}${run.graph().steps.size}`, STEPS[letter]())
  return run
}

const pointsIn = (letters) => Object.fromEntries(append(sketch(), letters).layout().forkPoints)

test('fork points stand before the first edit, on the last pass, and before the cause of repeated failures', () => {
  expect(pointsIn('Prce+e+rcee-e-e-')).toEqual({ r1: 'unedited', '+6': 'passing', r7: 'failures' })
  expect(pointsIn('Pr-r-+-P-r-')).toEqual({ '+5': 'passing' })
})

test('fork points and the first failure never fold', () => {
  const run = append(sketch(), 'Prrrrrrrrre+e-e-e-e-e-')
  expect(draw(run.layout({ until: Infinity })).join(' ')).toBe('P0 [8] r9 e10 +11 e12 -13 [8] *')
})

test('later passes and failures move no node, though they move the fork points', () => {
  const letters = (maxLength) => fc.array(fc.constantFrom(...'crrree+--'), { maxLength, size: 'max' })
  const property = fc.property(letters(120), letters(20), (old, later) => {
    const run = append(sketch(), ['P', ...old])
    const until = run.now() - 1
    const before = draw(run.layout({ until })).slice(0, -1)
    expect(draw(append(run, later).layout({ until })).slice(0, before.length)).toEqual(before)
  })
  fc.assert(property, { seed: 3, numRuns: 60 })
})

test('a filter keeps prompts and what it matches, and a fork leaves from the nearest of those', () => {
  const run = append(sketch(), 'Prer-e')
  run.fork('fork', 'r3')
  expect(draw(run.layout({ filter: isEdit }))).toEqual(['P0 .', 'e2 .', 'e5 *', '* .'])
})

test('a fold says what happened in it, and where if there is room', () => {
  const looking = [
    read('src/tax/a.ts'),
    read('src/tax/b.ts'),
    read('src/tax/deep/c.ts'),
    tool({ kind: 'search' }),
  ]
  expect(describeFold(looking, 60).title).toBe('Read 3 files in src/tax, 1 search')
  expect(describeFold(looking).title).toBe('Read 3 files, 1 search')
  const struggle = [...'e-e-e-'].map((letter) => STEPS[letter]())
  expect(describeFold(struggle)).toEqual({
    title: 'Edited a.ts 3 times; tests failed 3 times',
    failing: true,
    added: 6,
    removed: 3,
  })
  expect(describeFold([...struggle, STEPS['+']()])).toMatchObject({
    title: expect.stringMatching(/, then passed$/),
    failing: false,
  })
})

test.each([
  [command('cd web && CI=1 npx vitest run'), 'passed'],
  [command('pnpm --filter api run lint'), 'passed'],
  [command('npm test | tail'), undefined],
  [command('npm test | tail', {}, { passed: 3, failed: 1 }), 'failed'],
  [command('cat last.log', {}, { passed: 3, failed: 1 }), undefined],
  [command('test -f a.txt'), undefined],
  [command('npm install'), undefined],
  [command('grep "a|b" test.ts', { failed: true, badge: 'exit 1' }), undefined],
  [command('grep a missing.ts', { failed: true, badge: 'exit 2' }), 'failed'],
])('the outcome of %j is %s', (step, outcome) => {
  expect(outcomeOf(step)).toBe(outcome)
})

test('a step that was stored with only a name is labelled from it', () => {
  const stored = (name, called) => labelOf({ kind: 'tool', name, detail: { tool: called } })
  expect([
    stored('read src/a.ts (3)', 'read'),
    stored('Bash npm test', 'Bash'),
    stored('npm test (2)', 'bash'),
  ]).toEqual(['Read src/a.ts', 'npm test', 'npm test'])
})

test('a path loses its middle, and never its file name', () => {
  const path = 'packages/billing/src/invoice/totals.ts'
  expect([40, 32, 22, 12, 3].map((room) => shortenPath(path, room))).toEqual([
    path,
    'packages/…/src/invoice/totals.ts',
    '…/invoice/totals.ts',
    '…/totals.ts',
    'totals.ts',
  ])
  expect(shortLabel(command(`cd shop && wc -l ${path}`), 28)).toBe('… wc -l …/invoice/totals.ts')
})

test("lanes share the width, and an agent's new lane takes none from them", () => {
  const lanes = [...'abc'].map((id) => ({ id, createdAt: 1, origin: 'script' }))
  const widths = (branches, wide = null) =>
    columnsOf(branches, { room: 1000, wide, until: 1 }).map(({ width }) => width)
  expect([widths(lanes.slice(0, 1)), widths(lanes), widths(lanes, 'b')]).toEqual([
    [720],
    [320, 320, 320],
    [220, 520, 220],
  ])
  expect(widths([...lanes, { id: 'd', createdAt: 2, origin: 'agent' }])).toEqual([320, 320, 320, 220])
  expect(widths([...lanes, { id: 'd', createdAt: 2, origin: 'person' }])).toEqual([235, 235, 235, 235])
})

test('the outline of a very long branch keeps a lone failure, and the pointer finds it', () => {
  const steps = Array.from({ length: 20_000 }, (_, index) =>
    index === 12_345 ? STEPS['-']() : edit('a', index % 50),
  )
  const marks = marksOf(steps, 0.04)
  expect(marks.length).toBeLessThan(500)
  expect(indexAt(marks, 12_345 * 0.04 + 2, 0.04, false)).toBe(12_345)
})
