import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { afterAll, expect, test } from 'vitest'
import { readFiles, writeFiles } from './bulk.ts'

afterAll(removeTempFolders)

test('a file that became something else after it was listed is gone', () => {
  const root = tempFolder({ 'folder/a': '', file: '', link: { symlink: 'file' } })
  const files = [
    { path: 'folder', type: 'file' },
    { path: 'file', type: 'symlink' },
    { path: 'link', type: 'file' },
  ]
  expect(readFiles({ root, files }).files).toEqual(['gone', 'gone', 'gone'])
})

test('a name that the disk takes for one already written is explained', () => {
  const objects = stageObjects()
  const object = objects.readPrepared(objects.write(Buffer.from('new')))
  const write = () =>
    writeFiles({
      root: tempFolder({ 'readme.md': 'old' }),
      files: [{ path: 'readme.md', type: 'file', object }],
    })
  expect(write).toThrow(expect.objectContaining({ code: 'names-clash' }))
})
