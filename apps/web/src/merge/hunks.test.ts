import { expect, test } from 'vitest'
import { assemble, draftAround, draftOf, keepingTyped, resolutionOf, restoringTyped } from './hunks.ts'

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

test('untouched lines keep their own endings, in a whole file and in a hunk', () => {
  const segments = [clean('one\r\ntwo\nthree\rfour\r\n'), hunk('o\r\n', 'a\r\n', 'b\n')]
  expect(resolutionOf(segments, { hunks: [null], whole: 'one\ntwo\nthree\nfour\nnew\nb\n' })).toEqual({
    text: 'one\r\ntwo\nthree\rfour\r\nnew\r\nb\n',
  })
  expect(resolutionOf(segments, { hunks: [{ text: 'a\nb\nnew\n' }], whole: null })).toEqual({
    hunks: [{ text: 'a\r\nb\nnew\r\n' }],
  })
})

test('typed text that a choice replaced comes back, in exchange for what was typed since', () => {
  const typed = (text) => ({ hunks: [{ text }], whole: null })
  const taken = keepingTyped(typed('first\n'), { hunks: [{ take: ['a'] }], whole: null })
  const restored = restoringTyped(keepingTyped(taken, typed('second\n')), 0)
  expect(restored).toEqual({ ...typed('first\n'), replaced: { 0: 'second\n' } })
})

test('a settled file shows its resolution, and not an older draft', () => {
  const draft = { hunks: [{ text: 'mine\n' }], whole: null }
  expect(draftOf({ segments: [hunk('o\n', 'a\n', 'b\n')], resolution: { take: 'b' }, draft })).toEqual({
    hunks: [{ take: ['b'] }],
    whole: null,
    replaced: { 0: 'mine\n' },
  })
})

test('reopening one place leaves the others in its file as syntax merged them', () => {
  const segments = [hunk('', 'a\n', 'b\n'), hunk('o\n', 'c\n', 'd\n'), hunk('', 'e\n', 'f\n')]
  const places = [
    { ...segments[0], text: 'a\nb\n' },
    { ...segments[2], text: 'e\nf\n' },
  ]
  expect(draftAround(places[0], places, segments).hunks).toEqual([null, null, { text: 'e\nf\n' }])
})
