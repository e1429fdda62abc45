import { expect, test } from 'vitest'
import { checkOfHead } from './checks.ts'

const answer = { kind: 'reply', tree: 'before' }

test.each([
  ['at the answer', [answer], 'at the end'],
  ['after a merge that changed no file', [answer, { kind: 'merge', tree: 'before' }], 'at the end'],
  ['after a merge that changed files', [answer, { kind: 'merge', tree: 'after' }], undefined],
  [
    'after an edit and a summary',
    [answer, { kind: 'edit', tree: 'after' }, { kind: 'summary', tree: 'after' }],
    undefined,
  ],
  [
    'once the merge is checked',
    [answer, { kind: 'merge', tree: 'after', check: 'of the merge' }],
    'of the merge',
  ],
])('the check that a head shows %s', (_, chain, check) => {
  const steps = new Map(
    chain.map((step, at) => [`s${at}`, { ...step, parent: at > 0 ? `s${at - 1}` : null }]),
  )
  const branch = { head: `s${chain.length - 1}`, result: { check: 'at the end' } }
  expect(checkOfHead({ steps }, branch)).toBe(check)
})
