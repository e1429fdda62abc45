import { execFileSync } from 'node:child_process'
import { dirname } from 'node:path'
import type { Hash } from '@anabranch/core'
import { type FileSpec, readFiles, removeTempFolders, tempFolder } from '@anabranch/testkit'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { editTree, storeFile } from '../tree/edit.ts'
import { EMPTY_TREE, type FileEntry } from '../tree/listing.ts'
import { stageObjects } from '../tree/objects.ts'
import { compareFiles, countChanges, describeChanges } from './describe.ts'
import { runDiffJob } from './jobs.ts'
import { unifiedPatch } from './patch.ts'

type Files = Record<string, string | Uint8Array | FileEntry>

const objects = stageObjects()
const file = (content: string | Uint8Array, type?: FileEntry['type']) =>
  storeFile(objects, Buffer.from(content), type)
const entryOf = (value: Files[string]) => (typeof value === 'object' && 'hash' in value ? value : file(value))
const tree = (files: Files) =>
  editTree(
    objects,
    EMPTY_TREE,
    Object.entries(files).map(([path, value]) => [path, entryOf(value)]),
  )
const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join('')

describe('describing changes', () => {
  const before = tree({
    edit: numbered(20),
    gone: 'bye\n',
    'old/name': numbered(10, 'moved'),
    run: 'x',
    logo: '\0a',
  })
  const after = tree({
    edit: numbered(20).replace('line 10\n', 'zehn é\n'),
    fresh: 'hello',
    'new/name': `${numbered(10, 'moved')}more\n`,
    run: file('x', 'executable'),
    logo: '\0b',
  })

  test('each file has its status and counts', async () => {
    expect(await describeChanges(objects, before, after, { hunks: false })).toMatchObject([
      { path: 'edit', status: 'modified', added: 1, removed: 1, hunks: [] },
      { path: 'fresh', status: 'added', added: 1, before: null },
      { path: 'gone', status: 'deleted', removed: 1, after: null },
      { path: 'logo', binary: true, added: 0, tooLarge: false },
      { path: 'new/name', status: 'renamed', oldPath: 'old/name', similarity: 94, added: 1, removed: 0 },
      { path: 'run', after: { type: 'executable' }, added: 0, tooLarge: false },
    ])
    expect(await countChanges(objects, before, after)).toEqual({ files: 6, added: 3, removed: 2 })
  })

  test('hunks carry line numbers and readable text', async () => {
    const [only] = await describeChanges(objects, before, after, { path: 'edit', context: 1 })
    expect(only?.hunks).toEqual([
      {
        oldStart: 9,
        oldLines: 3,
        newStart: 9,
        newLines: 3,
        lines: [
          { kind: 'context', text: 'line 9' },
          { kind: 'removed', text: 'line 10' },
          { kind: 'added', text: 'zehn é' },
          { kind: 'context', text: 'line 11' },
        ],
      },
    ])
  })

  test('a renamed file is found by either path', async () => {
    expect(await describeChanges(objects, before, after, { path: 'old/name' })).toMatchObject([
      { path: 'new/name' },
    ])
  })

  test('equal files that moved keep their names', async () => {
    const moved = await describeChanges(
      objects,
      tree({ 'a/x': '1', 'b/y': '1' }),
      tree({ 'c/y': '1', 'd/x': '1' }),
    )
    expect(moved.map(({ oldPath, path }) => [oldPath, path])).toEqual([
      ['b/y', 'c/y'],
      ['a/x', 'd/x'],
    ])
  })

  test('a large file is compared in a worker, which verifies it', async () => {
    const big = numbered(40_000)
    const [from, to] = [tree({ big }), tree({ big: big.replace('line 777\n', '') })]
    expect(await countChanges(objects, from, to)).toEqual({ files: 1, added: 0, removed: 1 })
    const damaged = {
      ...objects,
      readPrepared: (hash: Hash) => ({ ...objects.readPrepared(hash), data: Buffer.from('?') }),
    }
    await expect(countChanges(damaged, from, to)).rejects.toMatchObject({ code: 'damaged-object' })
  })

  test('work that passes its deadline is ended, and the next job still runs', async () => {
    const reads = [file(numbered(400_000)), file(numbered(400_000, 'other'))] as const
    const input = { files: [{ before: reads[0], after: reads[1] }], context: null }
    await expect(runDiffJob(objects, reads, 'diffFiles', input, { deadlineMs: 0 })).rejects.toMatchObject({
      code: 'took-too-long',
    })
    expect(await compareFiles(objects, file(''), file(numbered(40_000)))).toMatchObject({ added: 40_000 })
  })

  test('a huge change counts every file, and says that it left lines out', async () => {
    const many = tree(
      Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`d${n % 50}/${n}`, `${n}\n`])),
    )
    expect(await countChanges(objects, EMPTY_TREE, many)).toEqual({
      files: 2500,
      added: 2000,
      removed: 0,
      partial: true,
    })
  })

  test('two files can be compared outside any tree', async () => {
    expect((await compareFiles(objects, file('a\nb'), file('a\nü')))?.hunks[0]?.lines.at(-1)).toMatchObject({
      text: 'ü',
      noNewline: true,
    })
  })
})

describe('patches', () => {
  afterAll(removeTempFolders)

  function entryOnDisk(spec: FileSpec): FileEntry {
    if (typeof spec === 'string' || spec instanceof Uint8Array) return file(spec)
    return 'symlink' in spec ? file(spec.symlink, 'symlink') : file(spec.content, 'executable')
  }

  const treeOnDisk = (folder: string) =>
    tree(
      Object.fromEntries(Object.entries(readFiles(folder)).map(([path, spec]) => [path, entryOnDisk(spec)])),
    )

  async function expectGitToFollow(...trees: Hash[]) {
    const cwd = tempFolder()
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: dirname(cwd) }
    let from = EMPTY_TREE
    for (const to of trees) {
      const input = await unifiedPatch(objects, from, to)
      if (from !== to) execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd, env, input })
      expect(treeOnDisk(cwd)).toBe(to)
      from = to
    }
  }

  test('git applies modes, symlinks, binary files, odd names and odd endings, both ways', async () => {
    const noise = Uint8Array.from(fc.sample(fc.nat(255), { seed: 1, numRuns: 3000 }))
    const before = tree({
      'with space.txt': 'a\nb',
      'quo"te\\\t\n.txt': 'x\n',
      '日本/語': numbered(9, '語'),
      crlf: 'a\r\nb\r\n',
      latin: Uint8Array.of(0xe9, 10),
      bin: noise,
      run: 'x\n',
      link: file('a', 'symlink'),
      becomesLink: 'target',
      becomesFolder: 'f\n',
      'becomesFile/x': 'g\n',
      empty: '',
      emptied: 'x\n',
      'moved bin': '\0moved',
    })
    const after = tree({
      'with space.txt': 'a\nb\n',
      'quo"te\\\t\n.txt': 'y',
      'ü ber': file(numbered(10, '語'), 'executable'),
      crlf: 'a\r\nc\r\n',
      latin: Uint8Array.of(0xe8, 10),
      bin: noise.subarray(7),
      run: file('x\n', 'executable'),
      link: file('b', 'symlink'),
      becomesLink: file('target', 'symlink'),
      'becomesFolder/y': 'h\n',
      becomesFile: 'i\n',
      'new empty': '',
      emptied: '',
      'to/bin': '\0moved',
    })
    await expectGitToFollow(before, after, before, EMPTY_TREE)
  })

  test('git applies the patches between generated trees', async () => {
    const text = fc.array(fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n', '-- x\n', 'z'), {
      maxLength: 25,
      size: 'max',
    })
    const entry = fc
      .tuple(text, fc.constantFrom('file', 'executable'))
      .map(([lines, type]) => file(lines.join(''), type))
    const trees = fc.dictionary(fc.constantFrom('a', 'a/b', 'c d', 'e/é', 'f'), entry).map(tree)
    await expectGitToFollow(...fc.sample(trees, { seed: 2, numRuns: 60 }))
  })
})
