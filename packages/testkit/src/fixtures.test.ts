import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import {
  gitRepository,
  readFiles,
  removeTempFolders,
  seededRandom,
  tempFolder,
  until,
  writeFiles,
} from './index.ts'

afterAll(removeTempFolders)

test('a folder reads back exactly as it was written', () => {
  const files = {
    'deep/marked.txt': '\uFEFFa\r\n',
    'image.bin': Buffer.from([0xff, 0, 0xfe]),
    'run.sh': { content: 'true\n', executable: true },
    link: { symlink: 'deep' },
  }
  const folder = tempFolder(files)
  expect(readFiles(folder)).toEqual(files)
  writeFiles(folder, { link: 'now a file', 'run.sh': 'plain', deep: null })
  expect(readFiles(folder, { skip: ['image.bin'] })).toEqual({ link: 'now a file', 'run.sh': 'plain' })
})

test('temporary folders are removed, locked ones too', () => {
  const folder = tempFolder({ 'locked/a': 'a' })
  chmodSync(join(folder, 'locked'), 0)
  removeTempFolders()
  expect(existsSync(folder)).toBe(false)
})

test('repositories with the same history have the same commit', () => {
  const [one, other] = [gitRepository({ a: '1' }), gitRepository({ a: '1' })]
  expect(one.commit({ a: null, b: '2' })).toBe(other.commit({ a: null, b: '2' }))
  expect(one.git('ls-tree', '--name-only', 'main')).toBe('b')
})

test('a seed decides every random value', () => {
  const draw = (seed: number) => {
    const random = seededRandom(seed)
    return [random.text(20), random.bytes(8), random.shuffle([1, 2, 3, 4]), random.int(0, 99)]
  }
  expect(draw(1)).toEqual(draw(1))
  expect(draw(1)).not.toEqual(draw(2))
})

test('until gives the value that it waited for, or names the condition that never held', async () => {
  const values = [null, 0, 'ready']
  expect(await until(() => values.shift())).toBe('ready')
  await expect(until(() => values.length > 0, { timeoutMs: 0 })).rejects.toThrow('values.length > 0')
})
