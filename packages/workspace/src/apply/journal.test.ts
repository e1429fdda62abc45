import { readdirSync } from 'node:fs'
import { readFiles, removeTempFolders, tempFolder, writeFiles } from '@anabranch/testkit'
import { changedFiles, EMPTY_TREE, editTree, stageObjects, storeFile } from '@anabranch/trees'
import fc from 'fast-check'
import { afterEach, expect, test } from 'vitest'
import { writeFolder } from './journal.ts'
import { planWrites } from './plan.ts'

afterEach(removeTempFolders)

function entryOf(objects, spec) {
  if (spec.symlink) return storeFile(objects, Buffer.from(spec.symlink), 'symlink')
  return storeFile(objects, Buffer.from(spec.content ?? spec), spec.executable ? 'executable' : 'file')
}

async function planned(before, after) {
  const objects = stageObjects()
  const [from, to] = [before, after].map((files) =>
    editTree(
      objects,
      EMPTY_TREE,
      Object.entries(files).map(([path, spec]) => [path, entryOf(objects, spec)]),
    ),
  )
  const [project, home] = [tempFolder(before), tempFolder()]
  const plan = await planWrites(project, home, await changedFiles(objects, from, to))
  const write = (record = () => {}) => writeFolder({ objects, home }, plan, { id: 'write', record })
  return { project, plan, write }
}

const isUnderAnother = (path, files) => Object.keys(files).some((other) => path.startsWith(`${other}/`))

const folders = fc
  .dictionary(
    fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/')),
    fc.constantFrom(
      'one',
      'two\r\n',
      { content: 'one', executable: true },
      { symlink: 'b' },
      { symlink: '..' },
    ),
    { maxKeys: 6 },
  )
  .map((files) => Object.fromEntries(Object.entries(files).filter(([path]) => !isUnderAnother(path, files))))

test('any folder turns into any other, and is as it was if the write cannot be recorded', async () => {
  const property = fc.asyncProperty(folders, folders, async (before, after) => {
    const { project, plan, write } = await planned(before, after)
    expect(plan.obstacles).toEqual([])
    const fail = () => {
      expect(readFiles(project)).toEqual(after)
      throw new Error('The disk is full')
    }
    await expect(write(fail)).rejects.toThrow('The disk is full')
    expect(readFiles(project)).toEqual(before)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each([
  ['an edit', { 'dir/edited': 'mine' }],
  ['a new file', { added: 'mine' }],
])('%s made after the plan stops the write, and is kept', async (_what, mine) => {
  const before = { removed: 'old', 'dir/edited': 'old', other: 'old' }
  const { project, write } = await planned(before, { 'dir/edited': 'new', other: 'new', added: 'new' })
  writeFiles(project, mine)
  await expect(write()).rejects.toMatchObject({ code: 'folder-changed' })
  expect(readFiles(project)).toEqual({ ...before, ...mine })
})

test('a directory that turns into a symlink after the plan is not written through', async () => {
  const outside = tempFolder()
  const { project, write } = await planned({}, { 'dir/deep/file': 'new' })
  writeFiles(project, { dir: { symlink: outside } })
  await expect(write()).rejects.toMatchObject({ code: 'folder-changed' })
  expect(readdirSync(outside)).toEqual([])
})
