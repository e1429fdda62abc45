import { expect, test } from 'vitest'
import { restoreEndings, withLineFeeds } from './line-endings.ts'

test.each(['', 'a', 'a\n', '\ufeffa\r\nb\r\n', 'a\r\nb\nc\rd', 'a\na\r\na\n\r\n'])(
  '%j comes back from a text field as it was',
  (text) => {
    expect(restoreEndings(text, withLineFeeds(text))).toBe(text)
  },
)

test('new lines take the usual ending, and kept lines their own', () => {
  expect(restoreEndings('a\r\nb\r\n', 'a\nnew\nb\n')).toBe('a\r\nnew\r\nb\r\n')
  expect(restoreEndings('a\r\nb\nc\nd', 'a\nnew\nc\nd\ne')).toBe('a\r\nnew\nc\nd\ne')
  expect(restoreEndings('a\rb\r', 'a\nnew\nb\n')).toBe('a\rnew\rb\r')
})
