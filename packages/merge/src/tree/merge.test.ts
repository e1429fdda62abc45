import type { Hash } from '@anabranch/core'
import { EMPTY_TREE, entryAt, MAX_TEXT_BYTES, openPrepared } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { type Edits, edited, file, filesOf, lines, mergeEdits, objects } from '../history.fixture.ts'
import { mergeTrees } from '../merge.ts'

const link = (target: string) => file(target, 'symlink')

describe('clean merges', () => {
  test('a byte order mark, CRLF, non-UTF-8 bytes and a missing final newline come through exactly', async () => {
    const text = (first: string, last: string) => `\xef\xbb\xbf${first}\r\ncaf\xe9\n\r\n\xff\xfe\r${last}`
    const merged = await mergeEdits({ f: text('1', '9') }, [
      { f: text('\x80', '9') },
      { f: text('1', '\xc3') },
    ])
    expect(filesOf(merged.tree)).toEqual({ f: text('\x80', '\xc3') })
  })

  test('the same edit on several sides is made once', async () => {
    const merged = await mergeEdits({ f: lines() }, [
      { f: lines({ 2: 'x\ny' }), n: 'n' },
      { f: lines({ 2: 'x\ny', 8: 'b' }), n: 'n' },
    ])
    expect(filesOf(merged.tree)).toEqual({ f: lines({ 2: 'x\ny', 8: 'b' }), n: 'n' })
  })

  test('a rename, a mode change and two edits all meet in one file', async () => {
    const { tree } = await mergeEdits({ old: lines() }, [
      { old: lines({ 1: 'a' }) },
      { old: null, 'dir/new': lines({ 9: 'b' }) },
      { old: file(lines(), 'executable') },
    ])
    expect(filesOf(tree)).toEqual({ 'dir/new': lines({ 1: 'a', 9: 'b' }) })
    expect(entryAt(objects, tree as Hash, 'dir/new')?.type).toBe('executable')
  })

  test('a moved symlink or binary file takes its new content', async () => {
    const { tree } = await mergeEdits({ l: link('x'), bin: '\0old' }, [
      { l: null, m: link('x'), bin: null, moved: '\0old' },
      { l: link('y'), bin: '\0new' },
    ])
    expect(tree).toBe(edited(EMPTY_TREE, { m: link('y'), moved: '\0new' }))
  })

  test('a file may become a folder, and a folder a file', async () => {
    const merged = await mergeEdits({ p: 'p', 'q/x': 'x' }, [{ r: 'r' }, { p: null, 'p/y': 'y', q: 'q' }])
    expect(filesOf(merged.tree)).toEqual({ 'p/y': 'y', q: 'q', r: 'r' })
  })

  test('folders that no side changed are never opened', async () => {
    const base = edited(EMPTY_TREE, { 'quiet/deep/f': 'q', 'busy/a': '1', 'busy/b': '2' })
    const read = new Set<Hash>()
    const watched = { ...objects, read: (hash: Hash) => read.add(hash) && objects.read(hash) }
    await mergeTrees(watched, base, [
      { id: 'a', tree: edited(base, { 'busy/a': '3' }) },
      { id: 'b', tree: edited(base, { 'busy/b': '4' }) },
    ])
    expect(['busy', 'quiet'].map((path) => read.has(entryAt(objects, base, path)?.hash as Hash))).toEqual([
      true,
      false,
    ])
  })
})

describe('conflicts', () => {
  const moved = (to: string) => ({ f: null, [to]: lines() })
  const huge = (text: string) => ({ ...file(text), size: MAX_TEXT_BYTES + 1 })

  test.each<[string, string, Edits, Edits]>([
    ['content', 'f', { f: lines({ 3: 'a' }) }, { f: lines({ 3: 'b' }) }],
    ['content', 'f', { f: lines({ 3: 'a' }) }, { f: lines({ 4: 'b' }) }],
    ['edit-delete', 'f', { f: lines({ 3: 'a' }) }, { f: null }],
    ['edit-delete', 'f', { f: file(lines(), 'executable') }, { f: null }],
    ['add-add', 'n', { n: 'a' }, { n: 'b' }],
    ['add-add', 'n', { n: '' }, { n: 'b' }],
    ['add-add', 'n', moved('n'), { n: 'b' }],
    ['rename-delete', 'n', moved('n'), { f: null }],
    ['rename-rename', 'f', moved('m'), moved('n')],
    ['file-directory', 'n', { n: 'a' }, { 'n/x': 'b' }],
    ['file-directory', 'f', { f: lines({ 3: 'a' }) }, { f: null, 'f/x': 'b' }],
    ['binary', 'f', { f: `\0${lines({ 3: 'a' })}` }, { f: lines({ 9: 'b' }) }],
    ['too-large', 'f', { f: huge('a') }, { f: 'b' }],
    ['symlink', 'f', { f: link('a') }, { f: link('b') }],
    ['type', 'f', { f: link('a') }, { f: lines({ 3: 'b' }) }],
    ['mode', 'n', { n: 'a' }, { n: file('a', 'executable') }],
  ])('%s at %s is reported, and taking a side gives that side’s version', async (kind, path, a, b) => {
    const base = { f: lines() }
    const merged = await mergeEdits(base, [a, b])
    expect(merged).toMatchObject({ tree: null, conflicts: [{ kind, path }] })
    for (const [prefer, edits] of Object.entries({ a, b })) {
      const { tree } = await mergeEdits(base, [a, b], { prefer })
      const own = edited(edited(EMPTY_TREE, base), edits)
      // Where a rename met an addition, the removal of the old name was never in dispute.
      expect(tree).toBe(kind === 'add-add' && a.f === null ? edited(own, { f: null }) : own)
    }
  })

  test('hunks show the base and each side, between clean text that is already merged', async () => {
    const merged = await mergeEdits({ f: '1\n2\n3\n4\n5\n', g: 'old' }, [
      { f: '1\n\xc3\xa4\n3\n4\n5\n' },
      { f: '1\n3\n4\n5\n', g: 'new' },
      { f: '1\n2\n3\n4\nc\n' },
    ])
    expect(merged.conflicts).toMatchObject([
      {
        utf8: true,
        sides: [{ involved: true }, { involved: true }, { involved: false }],
        segments: [
          { kind: 'clean', text: '1\n' },
          {
            kind: 'conflict',
            base: '2\n',
            sides: [
              { side: 'a', text: 'ä\n' },
              { side: 'b', text: '' },
            ],
          },
          { kind: 'clean', text: '3\n4\nc\n' },
        ],
      },
    ])
    expect(filesOf(merged.draft)).toEqual({ f: '1\n\xc3\xa4\n3\n4\n5\n', g: 'new' })
  })

  test('a file moved into a folder that loses to a file goes back where it was', async () => {
    const merged = await mergeEdits({ f: lines() }, [{ n: 'a' }, moved('n/f')], { prefer: 'a' })
    expect(filesOf(merged.tree)).toEqual({ f: lines(), n: 'a' })
  })

  test('a folder that wins over a file keeps what every side put in it', async () => {
    const merged = await mergeEdits({}, [{ n: 'a' }, { 'n/b': 'b' }, { 'n/c': 'c' }], { prefer: 'b' })
    expect(filesOf(merged.tree)).toEqual({ 'n/b': 'b', 'n/c': 'c' })
  })
})

describe('damage', () => {
  const big = 'padding\n'.repeat(50_000)

  test.each([
    ['merged by line', lines({ 1: 'a' }), lines({ 9: 'b' })],
    ['taken by its hash alone', lines(), 'new'],
    ['verified in a worker', lines(), big],
  ])('a damaged file that would be %s is refused by name', async (_, a, b) => {
    const readPrepared = (hash: Hash) => ({
      ...objects.readPrepared(hash),
      ...(hash === file(b).hash && { data: Buffer.from('?') }),
    })
    const damaged = { ...objects, readPrepared, read: (hash: Hash) => openPrepared(readPrepared(hash)) }
    const base = edited(EMPTY_TREE, { 'src/f': lines() })
    const merging = mergeTrees(damaged, base, [
      { id: 'a', tree: edited(base, { 'src/f': a }) },
      { id: 'b', tree: edited(base, { 'src/f': b }) },
    ])
    await expect(merging).rejects.toMatchObject({
      code: 'damaged-object',
      message: expect.stringContaining('src/f'),
    })
  })
})

describe('large files', () => {
  const big = Array.from({ length: 30_000 }, (_, line) => `entry ${line}\n`).join('')
  const [a, b] = [big.replace('entry 5\n', 'a\n'), big.replace('entry 20000\n', 'b\n')]

  test('they merge in a worker', async () => {
    const merged = await mergeEdits({ big }, [{ big: a }, { big: b }])
    expect(filesOf(merged.tree).big === a.replace('entry 20000\n', 'b\n')).toBe(true)
  })

  test('a merge can be called off', async () => {
    const signal = AbortSignal.abort(new Error('called off'))
    await expect(mergeEdits({ big }, [{ big: a }, { big: b }], { signal })).rejects.toThrow('called off')
  })
})
