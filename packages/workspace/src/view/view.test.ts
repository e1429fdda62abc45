import { existsSync, symlinkSync } from 'node:fs'
import { readFiles, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { begin } from '../suite/project.fixture.ts'

const FILES = {
  '.gitignore': 'node_modules\n.env*\n',
  '.env': 'needle',
  'node_modules/dep/index.js': 'needle',
  'src/a.ts': 'one\r\nneedle\r\n',
  'src/[id]/page.ts': '',
  'src/blob.bin': Buffer.from('needle\0'),
  'run.sh': { content: 'true', executable: true },
  source: { symlink: 'src' },
  loop: { symlink: 'loop' },
}

test('no path leads out of the project, by dots, an absolute path or a symlink', async () => {
  const outside = tempFolder({ secret: 'outside' })
  const links = { up: { symlink: '..' }, abs: { symlink: outside }, 'node_modules/abs': { symlink: outside } }
  const branch = await begin('directory', { ...FILES, ...links })
  const view = branch.view()
  const paths = [
    '../secret',
    'src/../../secret',
    `${outside}/secret`,
    `${branch.project}2/a`,
    '~/secret',
    'up/secret',
    'abs/secret',
    'node_modules/abs/secret',
  ]
  for (const path of paths) {
    for (const attempt of [
      () => view.read(path),
      () => view.write(path, Buffer.of()),
      () => view.glob(path),
      () => view.grep('.', path),
    ]) {
      await expect(attempt(), path).rejects.toMatchObject({ code: 'outside-project' })
    }
  }
  expect(readFiles(outside)).toEqual({ secret: 'outside' })
})

test('paths are followed within the project, and a write keeps the executable bit', async () => {
  const branch = await begin('directory', FILES)
  for (const path of ['source/a.ts', './src//a.ts', `${branch.project}/src/[id]/../a.ts`]) {
    expect((await branch.view().read(path)).path).toBe('src/a.ts')
  }
  await branch.write('run.sh', 'false')
  await branch.write('source/new/b.ts', 'b')
  expect(branch.tracked()).toMatchObject({
    'run.sh': { content: 'false', executable: true },
    'src/new/b.ts': 'b',
  })
})

test('a write that could not be checked out is refused', async () => {
  const branch = await begin('directory', FILES, { limits: { fileBytes: 100 } })
  for (const path of ['src', '.', 'new/', 'node_modules'])
    await expect(branch.write(path, '')).rejects.toMatchObject({ code: 'is-a-directory' })
  for (const path of ['run.sh/x', 'loop', 'a\0', 'a\uD800', 'x'.repeat(256)])
    await expect(branch.write(path, '')).rejects.toMatchObject({ code: 'invalid-path' })
  await expect(branch.write('big', 'x'.repeat(101))).rejects.toMatchObject({ code: 'file-too-large' })
})

test('a search enters ignored directories only when it starts there', async () => {
  const branch = await begin('directory', FILES)
  const view = branch.view()
  expect(await view.glob('**/*.{ts,js}')).toEqual(['src/[id]/page.ts', 'src/a.ts'])
  expect(await view.glob('*.ts', 'source')).toEqual(['src/a.ts'])
  expect(await view.glob(`${branch.project}/src/*.ts`)).toEqual(['src/a.ts'])
  expect(await view.glob('src/[id]/page.ts')).toEqual(['src/[id]/page.ts'])
  expect(await view.glob('node_modules/**/*.js')).toEqual(['node_modules/dep/index.js'])
  expect(await view.glob('.env*')).toEqual(['.env'])
  expect(await view.grep('needle$')).toEqual({
    matches: [{ path: 'src/a.ts', line: 2, text: 'needle' }],
    truncated: false,
  })
  expect((await view.grep('needle', 'node_modules')).matches).toMatchObject([
    { path: 'node_modules/dep/index.js' },
  ])
  await expect(view.grep('(')).rejects.toMatchObject({ code: 'invalid-pattern' })
  await expect(view.grep('a', 'missing')).rejects.toMatchObject({ code: 'no-such-file' })
})

test('a pattern that never ends holds up nothing, and can be stopped', async () => {
  const view = (await begin('directory', { a: `${'a'.repeat(100)}!` })).view()
  const stop = new AbortController()
  const endless = view.grep('^(a+)+$', '', stop.signal)
  expect(await view.read('a')).toMatchObject({ path: 'a' })
  setImmediate(() => stop.abort('enough'))
  await expect(endless).rejects.toBe('enough')
})

test('where the disk ignores case, a name that differs from another only in case is refused', async () => {
  // With both names leading to one folder, any disk looks as a Mac's does.
  const home = tempFolder({ 'files/.keep': '' })
  if (!existsSync(`${home}/FILES`)) symlinkSync('files', `${home}/FILES`)
  const branch = await begin('directory', { 'README.md': '', 'src/café.ts': '' }, { home })
  for (const [path, twin] of [
    ['readme.md', 'README.md'],
    ['SRC/new.ts', 'src'],
    ['src/cafe\u0301.ts', 'src/café.ts'],
  ]) {
    await expect(branch.write(path, 'text')).rejects.toMatchObject({
      code: 'names-clash',
      hint: expect.stringContaining(twin),
    })
  }
  await branch.write('src/readme.md', 'text')
  await branch.write('README.md', 'text')
  expect(branch.tracked()).toEqual({ 'README.md': 'text', 'src/café.ts': '', 'src/readme.md': 'text' })
})
