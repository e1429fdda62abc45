import { expect, test } from 'vitest'
import { restoreLineEndings, withLineFeeds } from './line-endings.ts'

test.each(['', 'a', 'a\n', '\ufeffa\r\nb\r\n', 'a\r\nb\nc\rd', 'a\na\r\na\n\r\n'])(
  '%j comes back from a text field as it was',
  (text) => {
    expect(restoreLineEndings(text, withLineFeeds(text))).toBe(text)
  },
)

test('new lines take the first ending, and kept lines their own', () => {
  expect(restoreLineEndings('a\r\nb\r\n', 'a\nnew\nb\n')).toBe('a\r\nnew\r\nb\r\n')
  expect(restoreLineEndings('a\r\nb\nc\nd', 'a\nnew\nc\nd\ne')).toBe('a\r\nnew\r\nc\nd\r\ne')
})
