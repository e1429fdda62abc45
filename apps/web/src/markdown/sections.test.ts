import { expect, test } from 'vitest'
import { splitSections } from './sections.ts'

test('sections end between blocks, and never inside code or a list', () => {
  const blocks = [
    'Intro\n\n',
    '````\n```\n\ncode\n````\n\n',
    'List:\n\n1. one\n\n   more\n\n2. two\n\n',
    '# End',
  ]
  expect(splitSections(blocks.join(''), 1)).toEqual(blocks)
})
