import { join } from 'node:path'
import { git, tempFolder, writeFiles } from '@anabranch/testkit'
import { below } from '@anabranch/trees'
import { expect, test } from 'vitest'
import { readIndex } from './index-file.ts'

const FILES = Object.fromEntries([
  ...Array.from({ length: 300 }, (_, n) => [`d${n % 3}/${'é'.repeat(n % 9)}f${n}`, '']),
  [`${'long/'.repeat(40)}name`, ''],
  ['top', ''],
])

test.each([
  ['version 2', [], []],
  ['version 3', [], ['update-index', '--skip-worktree', 'top']],
  ['version 4', [], ['update-index', '--index-version', '4']],
  ['a split index', [], ['update-index', '--split-index']],
  ['SHA-256', ['--object-format=sha256'], ['update-index', '--split-index']],
])('%s lists what git lists', async (_, format, change) => {
  const folder = tempFolder(FILES)
  git(folder, 'init', '-q', ...format)
  git(folder, 'config', 'splitIndex.maxPercentChange', '100')
  git(folder, 'add', '-A')
  if (change.length > 0) git(folder, ...change)
  writeFiles(folder, { 'd0/f0': 'edited', 'new/file': '' })
  git(folder, 'add', 'd0', 'new')
  git(folder, 'rm', '-rqf', 'd1', 'd2/ééf2')
  const { names } = await readIndex((name) => join(folder, '.git', name))
  const paths = [...names].flatMap(([directory, inside]) => [...inside].map((name) => below(directory, name)))
  expect(paths.sort()).toEqual(git(folder, 'ls-files', '-z').split('\0').filter(Boolean).sort())
})
