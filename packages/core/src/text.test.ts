import { expect, test } from 'vitest'
import { formatBytes } from './text.ts'

test.each([
  [0, '0 B'],
  [999, '999 B'],
  [1000, '1.0 kB'],
  [9999, '10 kB'],
  [999_499, '999 kB'],
  [999_999, '1.0 MB'],
  [5e15, '5000 TB'],
])('%i bytes are %s', (bytes, words) => {
  expect(formatBytes(bytes)).toBe(words)
})
