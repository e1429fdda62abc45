import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffLines } from './lines.ts'
import { fromRawText, splitLines, toRawText } from './text.ts'

function replay(before: string[], after: string[]): string[] {
  let result = before
  for (const edit of diffLines(before, after).reverse()) {
    result = [
      ...result.slice(0, edit.oldStart),
      ...after.slice(edit.newStart, edit.newEnd),
      ...result.slice(edit.oldEnd),
    ]
  }
  return result
}

test('the edits turn the old lines into the new, and never touch each other', () => {
  const lines = fc.array(fc.constantFrom(...'aaabbcdefghij'), { maxLength: 40, size: 'max' })
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      expect(replay(before, after)).toEqual(after)
      const edits = diffLines(before, after)
      expect(edits.filter((edit, index) => edit.oldStart <= (edits[index - 1]?.oldEnd ?? -1))).toEqual([])
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('any bytes survive being split into lines', () => {
  const bytes = Uint8Array.of(0xef, 0xbb, 0xbf, 13, 10, 0xff, 10, 10, 13, 0x80)
  expect(splitLines(toRawText(bytes))).toHaveLength(4)
  expect([...fromRawText(splitLines(toRawText(bytes)).join(''))]).toEqual([...bytes])
})

test('an insertion among repeated lines is placed as far down as it can go', () => {
  expect(diffLines([...'xababy'], [...'zxabababy'])).toEqual([
    { oldStart: 0, oldEnd: 0, newStart: 0, newEnd: 1 },
    { oldStart: 5, oldEnd: 5, newStart: 6, newEnd: 8 },
  ])
})

test('a replaced line among equal ones stays one edit', () => {
  expect(diffLines([...'aaaa'], [...'abaa'])).toEqual([{ oldStart: 1, oldEnd: 2, newStart: 1, newEnd: 2 }])
})

test('long unrelated texts with no unique line still get a correct diff', () => {
  const noise = (seed: number) => fc.sample(fc.constantFrom(...'abcd'), { seed, numRuns: 20_000 })
  expect(replay(noise(1), noise(2)).join('')).toBe(noise(2).join(''))
})
