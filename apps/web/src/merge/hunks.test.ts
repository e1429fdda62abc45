import { expect, test } from 'vitest'
import { assemble, resolutionOf } from './hunks.ts'

const clean = (text) => ({ type: 'clean', text })
const hunk = (base, a, b) => ({
  type: 'hunk',
  base,
  sides: [
    { branches: ['a'], text: a },
    { branches: ['b'], text: b },
  ],
})

test('typed lines get the line endings of a CRLF file', () => {
  const segments = [clean('top\r\n'), hunk('o\r\n', 'a\r\n', 'b\r\n')]
  expect(resolutionOf(segments, { hunks: [{ text: 'x\ny\n' }], whole: null })).toEqual({
    hunks: [{ text: 'x\r\ny\r\n' }],
  })
  expect(resolutionOf(segments, { hunks: [null], whole: 'top\nx\n' })).toEqual({ text: 'top\r\nx\r\n' })
})

test('a file with no final newline gains none, and its sides do not run together', () => {
  const segments = [clean('top\n'), hunk('o', 'a', 'b')]
  expect(resolutionOf(segments, { hunks: [{ text: 'x\n' }], whole: null })).toEqual({
    hunks: [{ text: 'x' }],
  })
  expect(assemble(segments, [{ take: ['b', 'a'] }])).toBe('top\nb\na')
})

test('an undecided hunk holds the resolution back, and shows as markers', () => {
  const segments = [hunk('o\n', 'a\n', 'b\n'), clean('mid\n'), hunk('p\n', 'c\n', 'd\n')]
  const hunks = [{ base: true }, null]
  expect(resolutionOf(segments, { hunks, whole: null })).toBeNull()
  expect(assemble(segments, hunks)).toBe('o\nmid\n<<<<<<<\nc\n=======\nd\n>>>>>>>\n')
})
