import { expect, test } from 'vitest'
import { revealUnseen, terminalLine } from '../ui/safe-text.ts'
import { changedRange, diffRows } from './rows.ts'

const hunk = (lines, start = 1) => {
  const without = (sign) => lines.filter((line) => line[0] !== sign && line[0] !== '\\').length
  return { oldStart: start, oldLines: without('+'), newStart: start, newLines: without('-'), lines }
}

test('rows are numbered by their own side, with a note for what lies between hunks', () => {
  const rows = diffRows([hunk([' a', '-b', '-c', '+d', ' e']), hunk(['+z'], 10)])
  expect(rows.map((row) => row.number ?? row.text)).toEqual([1, 2, 3, 2, 3, '⋯ 6 unchanged', 10])
  expect(rows.flatMap((row) => row.partner ?? [])).toEqual(['d', 'b'])
})

test('carriage returns show only where they may be the change', () => {
  const texts = (lines) => diffRows([hunk(lines)]).map(({ text }) => text)
  expect(texts([' a\r', '-b\r', '+c\r'])).toEqual(['a', 'b', 'c'])
  expect(texts(['-a\r', '+a'])).toEqual(['a\r', 'a'])
})

test('the changed part of a line is whole words, unless most of the line changed', () => {
  const line = 'return total(prices, 2)'
  expect(line.slice(...changedRange(line, 'return total(price, 2)'))).toBe('prices')
  expect(changedRange(line, 'throw new Error()')).toBeUndefined()
})

test('output loses its escapes, and what would be unseen gets a symbol', () => {
  expect(terminalLine('10%\r\x1b[1;32m100%\x1b[0m\x1b]0;title\x07\r')).toBe('100%')
  expect(revealUnseen('a\tb\x1b\u202eשלום')).toBe('a\tb␛⟨U+202E⟩שלום')
})
