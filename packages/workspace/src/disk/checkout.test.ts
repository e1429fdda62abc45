import { existsSync } from 'node:fs'
import { readFiles, removeTempFolders, tempFolder } from '@anabranch/testkit'
import {
  changedFiles,
  EMPTY_TREE,
  editTree,
  entryAt,
  readListing,
  stageObjects,
  storeFile,
  walkFiles,
  writeListing,
} from '@anabranch/trees'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { checkoutTree } from './checkout.ts'

afterAll(removeTempFolders)

const objects = stageObjects()
const file = (text, type) => storeFile(objects, Buffer.from(text), type)
const treeOf = (files) => editTree(objects, EMPTY_TREE, Object.entries(files))

test("a tree's hash follows from its files, and its difference leads to another", async () => {
  const path = fc
    .array(fc.constantFrom('a', 'b', 'é\n'), { minLength: 1, maxLength: 3 })
    .map((names) => names.join('/'))
  const tree = fc.dictionary(path, fc.constantFrom(file('1'), file('2'), file('1', 'symlink'))).map(treeOf)
  const property = fc.asyncProperty(tree, tree, async (from, to) => {
    expect(editTree(objects, EMPTY_TREE, [...walkFiles(objects, to)].reverse())).toBe(to)
    const edits = (await changedFiles(objects, from, to)).map(({ path, after }) => [path, after])
    expect(editTree(objects, from, edits)).toBe(to)
    for (const [path, entry] of walkFiles(objects, to)) expect(entryAt(objects, to, path)).toEqual(entry)
  })
  await fc.assert(property, { seed: 1, numRuns: 200 })
})

test('no tree holds a name that leads elsewhere', () => {
  for (const path of ['../a', 'a/./b', '/a', 'a/'])
    expect(() => treeOf({ [path]: file('') })).toThrow('not a path inside')
  for (const name of ['..', 'a/b']) {
    expect(() => readListing(objects, writeListing(objects, new Map([[name, file('')]])))).toThrow(
      'not a valid directory listing',
    )
  }
})

test('staged objects reach the store beneath only on commit', () => {
  const staged = stageObjects(objects)
  const hash = staged.write(Buffer.from('staged'))
  expect(objects.has(hash)).toBe(false)
  staged.commit()
  expect(objects.has(hash)).toBe(true)
})

test('a checkout is exact, needs an empty folder, and leaves nothing when it fails', async () => {
  const tree = treeOf({ 'd/a': file('a'), run: file('r', 'executable'), link: file('/nowhere', 'symlink') })
  const folder = `${tempFolder()}/new/place`
  await checkoutTree(objects, tree, folder)
  expect(readFiles(folder)).toEqual({
    'd/a': 'a',
    run: { content: 'r', executable: true },
    link: { symlink: '/nowhere' },
  })
  await expect(checkoutTree(objects, tree, folder)).rejects.toMatchObject({ code: 'folder-not-empty' })
  await expect(checkoutTree(objects, tree, `${folder}/run/x`)).rejects.toMatchObject({ code: 'not-a-folder' })
  const broken = editTree(objects, tree, [['z', { type: 'file', size: 1, hash: '0'.repeat(64) }]])
  await expect(checkoutTree(objects, broken, `${folder}2`)).rejects.toMatchObject({ code: 'missing-object' })
  expect(existsSync(`${folder}2`)).toBe(false)
})
