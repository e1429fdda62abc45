import { expect, test } from 'vitest'
import { plainText } from './plain-text.ts'

test.each([
  ['## Done\n\n- **one** `two`\n- [three](https://example.test)', 'Done: • one two • three'],
  ['| a | b |\n|---|---|\n| 1 | 2 |', '• a, b • 1, 2'],
  ['for **60 s**.', 'for 60 s.'],
  ['it owns *all* of it, *for now*.', 'it owns all of it, for now.'],
  ['cut in the **mid', 'cut in the mid'],
  ['src/**/*.ts and a * b', 'src/**/*.ts and a * b'],
  ['\u001b[31mred\u001b[0m <b>', 'red <b>'],
])('%j reads as %j on a tip card', (markdown, plain) => {
  expect(plainText(markdown)).toBe(plain)
})
