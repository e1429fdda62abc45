import { describe, expect, test } from 'vitest'
import { type Edits, file, filesOf, lines, mergeEdits } from '../history.fixture.ts'
import { withConflictMarkers } from '../terms/markers.ts'
import type { Conflict, Resolution } from '../terms/types.ts'

const base = { f: lines() }
const sides: [Edits, Edits] = [
  { f: lines({ 1: 'only a', 4: 'a4', 8: 'a8' }) },
  { f: lines({ 4: 'b4', 8: 'b8', 12: 'only b' }) },
]
const content = (text: string): Resolution => ({ kind: 'content', content: file(text).hash })

async function conflictOf(from = base as Edits, edits: [Edits, ...Edits[]] = sides) {
  return (await mergeEdits(from, edits)).conflicts[0] as Conflict
}

async function resolve(resolution: Resolution, from = base as Edits, edits: [Edits, ...Edits[]] = sides) {
  const { fingerprint } = await conflictOf(from, edits)
  return filesOf((await mergeEdits(from, edits, { resolutions: { [fingerprint]: resolution } })).tree)
}

describe('resolutions', () => {
  test('taking a side settles only the conflicting hunks', async () => {
    expect(await resolve({ kind: 'take', side: 'b' })).toEqual({
      f: lines({ 1: 'only a', 4: 'b4', 8: 'b8', 12: 'only b' }),
    })
  })

  test('each hunk takes sides in order, the base, or new text', async () => {
    const merged = (four: string, eight: string) => ({
      f: lines({ 1: 'only a', 4: four, 8: eight, 12: 'only b' }),
    })
    expect(await resolve({ kind: 'hunks', choices: [{ sides: ['b', 'a'] }, { base: true }] })).toEqual(
      merged('b4\na4', 'line 8'),
    )
    expect(await resolve({ kind: 'hunks', choices: [{ text: 'é' }, { sides: ['a'] }] })).toEqual(
      merged('\xc3\xa9', 'a8'),
    )
  })

  test('taking both last lines keeps them apart, and keeps bytes that are not UTF-8', async () => {
    const edits: [Edits, Edits] = [{ f: 'top\r\n\xe9' }, { f: 'top\r\nb' }]
    expect((await conflictOf({ f: 'top\r\nend' }, edits)).utf8).toBe(false)
    expect(
      await resolve({ kind: 'hunks', choices: [{ sides: ['a', 'b'] }] }, { f: 'top\r\nend' }, edits),
    ).toEqual({ f: 'top\r\n\xe9\r\nb' })
  })

  test.each([
    [
      'a byte order mark and the first line',
      (added) => `\xef\xbb\xbf${added.map((line) => `${line}\n`).join('')}x\ny\n`,
    ],
    ['a last line with no ending', (added) => ['x', 'y', ...added].join('\r\n')],
  ])('taking all does not repeat %s', async (_, write) => {
    const { tree } = await mergeEdits({ f: write([]) }, [{ f: write(['a']) }, { f: write(['b']) }], {
      takeAll: true,
    })
    expect(filesOf(tree)).toEqual({ f: write(['a', 'b']) })
  })

  test('a file can be replaced or deleted', async () => {
    expect(await resolve(content('mine'))).toEqual({ f: 'mine' })
    expect(await resolve({ kind: 'delete' })).toEqual({})
  })

  test('keeping a file that one side deleted keeps every other side’s edits', async () => {
    const edits: [Edits, Edits, Edits] = [{ f: null }, { f: lines({ 1: 'b' }) }, { f: lines({ 9: 'c' }) }]
    expect(await resolve({ kind: 'take', side: 'b' }, base, edits)).toEqual({ f: lines({ 1: 'b', 9: 'c' }) })
  })

  test('choosing between two new names keeps both sides’ edits', async () => {
    const edits: [Edits, Edits] = [
      { f: null, m: lines({ 1: 'a' }) },
      { f: null, n: lines({ 9: 'b' }) },
    ]
    expect(await resolve({ kind: 'take', side: 'b' }, base, edits)).toEqual({ n: lines({ 1: 'a', 9: 'b' }) })
    const chosen = { kind: 'content', content: file('x').hash } as const
    expect(await resolve({ ...chosen, path: 'n' }, base, edits)).toEqual({ n: 'x' })
    await expect(resolve({ ...chosen, path: '../n' }, base, edits)).rejects.toMatchObject({
      code: 'invalid-resolution',
    })
  })

  test('a resolution survives the target moving, unless its file changed', async () => {
    const resolutions = { [(await conflictOf()).fingerprint]: content('mine') }
    const elsewhere = await mergeEdits(base, [{ ...sides[0], g: 'new' }, sides[1]], { resolutions })
    expect(filesOf(elsewhere.tree)).toEqual({ f: 'mine', g: 'new' })
    expect(
      (await mergeEdits(base, [{ f: lines({ 4: 'again' }) }, sides[1]], { resolutions })).tree,
    ).toBeNull()
  })

  test('a rule leaves a conflict among other sides open, and yields to a resolution', async () => {
    expect((await mergeEdits(base, [...sides, { g: 'c' }], { prefer: 'c' })).tree).toBeNull()
    const resolutions = { [(await conflictOf()).fingerprint]: content('mine') }
    expect((await mergeEdits(base, sides, { prefer: 'a', resolutions })).resolved).toMatchObject([
      { by: 'resolution' },
    ])
  })
})

describe('refusals', () => {
  test.each<[string, Resolution]>([
    ['unknown-side', { kind: 'take', side: 'z' }],
    ['unknown-side', { kind: 'hunks', choices: [{ sides: ['z'] }, { base: true }] }],
    ['invalid-resolution', { kind: 'hunks', choices: [{ base: true }] }],
    ['conflict-markers', { kind: 'hunks', choices: [{ text: '>>>>>>> b\n' }, { base: true }] }],
    ['conflict-markers', content('a\r\n=======\r\nb\r\n')],
    ['conflict-markers', content('\xef\xbb\xbf<<<<<<< a\nb\n')],
  ])('%s', async (code, resolution) => {
    await expect(resolve(resolution)).rejects.toMatchObject({ code })
  })

  test('the marked-up file is refused as it stands, naming the line', async () => {
    const marked = withConflictMarkers((await conflictOf()).segments ?? [], (side) => `branch ${side}`)
    expect(marked).toContain(
      'line 3\n<<<<<<< branch a\na4\n||||||| base\nline 4\n=======\nb4\n>>>>>>> branch b\nline 5\n',
    )
    await expect(resolve(content(marked))).rejects.toThrow('f still has a conflict marker on line 4')
  })

  test('a marker that the file already had, or a heading’s underline, is fine', async () => {
    const text = '<<<<<<< HEAD\nLicense\n=======\n'
    const edits: [Edits, Edits] = [{ 'git.md': '<<<<<<< HEAD\n' }, { 'git.md': 'b' }]
    expect(await resolve(content(text), {}, edits)).toEqual({ 'git.md': text })
  })
})
