import { readFiles, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { begin } from '../suite/project.fixture.ts'

test('a file that has grown too large to record is never written over', async () => {
  const branch = await begin('directory', { 'data.csv': 'a', notes: 'a' }, { limits: { fileBytes: 100 } })
  const { folders } = branch.site.workspace
  const { folder } = await folders.make(branch.scope, branch.files)
  const grown = 'mine'.repeat(100)
  writeFiles(folder, { 'data.csv': grown })
  const { tree: known } = await folders.read(branch.scope, folder, branch.files.tree)
  expect(known).not.toBe(branch.files.tree)

  for (const command of ['echo b > data.csv', 'rm data.csv']) {
    const fork = branch.fork()
    await fork.sh(command)
    await expect(folders.show(branch.scope, folder, known, fork.files.tree)).rejects.toMatchObject({
      code: 'file-in-the-way',
    })
  }
  branch.files = { ...branch.files, tree: known }
  await branch.write('notes', 'b')
  expect(await folders.show(branch.scope, folder, known, branch.files.tree)).toBe(true)
  expect(readFiles(folder)).toEqual({ 'data.csv': grown, notes: 'b' })
})
