import { chmodSync, linkSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readFiles, removeTempFolders, tempFolder } from '@anabranch/testkit'
import { afterAll, expect, test } from 'vitest'
import { copyEntries, listEntries } from './copy-entries.ts'

afterAll(removeTempFolders)

test('a directory that is copied whole keeps the hard links within it, and shares nothing with its source', async () => {
  const many = Array.from({ length: 300 }, (_, index) => [`deps/a/${index}`, `${index}`])
  const source = tempFolder({
    ...Object.fromEntries(many),
    'deps/b/own': 'y'.repeat(10_000),
    'other/first': 'x',
  })
  const twins = { 'deps/b/twin': 'deps/a/7', 'other/twin': 'other/first' }
  for (const [twin, first] of Object.entries(twins)) linkSync(join(source, first), join(source, twin))
  chmodSync(join(source, 'deps/b'), 0o555)
  const target = tempFolder()

  expect(await copyEntries((await listEntries(source, ['deps', 'other'])).entries, target)).toEqual([])
  expect(readFiles(target)).toEqual(readFiles(source))
  for (const [twin, first] of Object.entries(twins))
    expect(statSync(join(target, twin))).toMatchObject({ nlink: 2, ino: statSync(join(target, first)).ino })
})
