import { expect, test } from 'vitest'
import { isTooHardToParse } from './markdown.ts'

test('text that would stall the parser is told from ordinary text', () => {
  const hard = [
    '> '.repeat(500),
    '- '.repeat(500),
    '[a'.repeat(5000),
    '*a '.repeat(5000),
    'x'.repeat(1_000_000),
  ]
  expect(hard.map(isTooHardToParse)).not.toContain(false)
  expect(isTooHardToParse('- A **bold** [link](https://example.com)\n  - nested\n'.repeat(200))).toBe(false)
})
