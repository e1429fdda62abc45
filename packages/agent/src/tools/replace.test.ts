import { expect, test } from 'vitest'
import { replaceInFile } from './replace.ts'

const edited = (text, old_string, new_string, replace_all) =>
  replaceInFile('f', Buffer.from(text, 'latin1'), { old_string, new_string, replace_all }).bytes.toString(
    'latin1',
  )

test('an edit keeps line endings, a BOM and bytes that are not UTF-8', () => {
  expect(edited('\xef\xbb\xbfa\r\nb\r\nc\r\n', 'a\nb', 'x\ny')).toBe('\xef\xbb\xbfx\r\ny\r\nc\r\n')
  expect(edited('a\r\nb\r\n', 'b', 'b\nc')).toBe('a\r\nb\r\nc\r\n')
  expect(edited('a\r\nb\nc\n', 'b\nc', 'x\ny')).toBe('a\r\nx\ny\n')
  expect(edited('caf\xe9 one', 'one', '$& two')).toBe('caf\xe9 $& two')
  expect(edited('a a', 'a', 'b', true)).toBe('b b')
})

test('an edit that is not exact says why', () => {
  expect(() => edited('a a', 'a', 'b')).toThrow('occurs 2 times')
  expect(() => edited('if (a)\n\tb', 'if (a)\n  b', 'c')).toThrow('except with other whitespace')
  expect(() => edited('a', 'z', 'b')).toThrow('does not occur in f.')
  expect(() => edited('a', 'a', 'a')).toThrow('are the same')
})
