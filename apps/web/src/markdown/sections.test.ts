import { expect, test } from 'vitest'
import { isTooHardToParse, splitSections } from './sections.ts'

test('sections end between blocks, and never inside code or a list', () => {
  const blocks = [
    'Intro\n\n',
    '````\n```\n\ncode\n````\n\n',
    'List:\n\n1. one\n\n   more\n\n2. two\n\n',
    '# End',
  ]
  expect(splitSections(blocks.join(''), 1)).toEqual(blocks)
})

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
