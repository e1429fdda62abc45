import { expect, test } from 'vitest'
import { askedChanges } from './asked-changes.ts'

test.each([
  [{ oldText: 'a\nb', newText: 'a\nb\nc' }, [[' a', ' b', '+c']]],
  [
    {
      edits: [
        { old_string: 'a', new_string: 'b' },
        { old_string: 'c\n', new_string: '' },
      ],
    },
    [['-a', '+b'], ['-c']],
  ],
  [{ content: 'a\n\nb\n' }, [['+a', '+', '+b']]],
  [{ edits: [null, 3] }, []],
])('shows what %j asked for', (input, expected) => {
  expect(askedChanges(input, ['x.ts'])).toEqual(expected.map((lines) => ({ path: 'x.ts', lines })))
})

test('a patch is split by its files and hunks', () => {
  const input =
    '*** Begin Patch\n*** Update File: /p/a\n@@ f()\n x\n-y\n@@\n+z\n*** Delete File: /p/b\n*** Add File: /p/c\n+new\n*** End Patch'
  expect(askedChanges({ input }, ['a', 'b', 'c'])).toEqual([
    { path: 'a', lines: [' x', '-y'] },
    { path: 'a', lines: ['+z'] },
    { path: 'c', lines: ['+new'] },
  ])
})
