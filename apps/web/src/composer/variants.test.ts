import { expect, test } from 'vitest'
import { listItems } from './variants.ts'

test.each([
  ['- one\n- two\n', ['one', 'two']],
  ['  1. one\r\n\r\n  2) two', ['one', 'two']],
  ['* one\n  more\n  - nested\n* two', ['one\nmore\n- nested', 'two']],
])('the list %j becomes variants', (text, items) => {
  expect(listItems(text)).toEqual(items)
})

test.each(['- only one', 'Fix these:\n- one\n- two', 'Error: x\n  at a\n  at b', '-1\n-2', ''])(
  '%j stays one prompt',
  (text) => {
    expect(listItems(text)).toBeNull()
  },
)
