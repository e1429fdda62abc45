import { splitChecks } from '@anabranch/core'
import { expect, test } from 'vitest'
import { checksOfHead } from './checks.ts'

const atEnd = { command: 'test', output: 'at the end' }
const ofMerge = { command: 'test', output: 'of the merge' }
const lint = { command: 'lint' }
const answer = { kind: 'reply', tree: 'before' }

test.each([
  ['at the answer', [answer], atEnd],
  ['after a merge that changed no file', [answer, { kind: 'merge', tree: 'before' }], atEnd],
  ['after a merge that changed files', [answer, { kind: 'merge', tree: 'after' }], undefined],
  [
    'after an edit and a summary',
    [answer, { kind: 'edit', tree: 'after' }, { kind: 'summary', tree: 'after' }],
    undefined,
  ],
  ['once the merge is checked', [answer, { kind: 'merge', tree: 'after', check: ofMerge }], ofMerge],
  ['after another command', [{ ...answer, check: lint, checks: [lint, atEnd] }], atEnd],
  ['when only another command has run', [answer, { kind: 'merge', tree: 'after', check: lint }], undefined],
])('the check that a head shows %s', (_, chain, check) => {
  const steps = new Map(
    chain.map((step, at) => [`s${at}`, { ...step, parent: at > 0 ? `s${at - 1}` : null }]),
  )
  const branch = { head: `s${chain.length - 1}`, result: { check: atEnd } }
  expect(splitChecks(checksOfHead({ steps }, branch), ['test']).check).toBe(check)
})
