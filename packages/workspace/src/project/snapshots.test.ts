import { lstatSync, utimesSync, writeFileSync } from 'node:fs'
import {
  git,
  gitRepository,
  readFiles,
  seededRandom,
  tempFolder,
  until,
  writeFiles,
} from '@anabranch/testkit'
import { EMPTY_TREE, stageObjects } from '@anabranch/trees'
import { expect, test, vi } from 'vitest'
import { namesIn } from '../disk/entries.ts'
import { openWorkspace } from '../open.ts'
import { stampOf } from '../snapshot/stat-cache.ts'
import { begin, filesOfTree, openSite } from '../suite/project.fixture.ts'

const NAMES = ['a', 'b', 'B', 'x.log', 'x y', '[id]', '#n', 'é']
const PATTERNS = [
  'a',
  'b/',
  '/a',
  '*.log',
  'a/b',
  '**/b',
  'a/**',
  'a/*',
  '*',
  '*/',
  '?',
  'x y',
  '\\[id]',
  '\\#n',
  '# a',
  '',
  'a/**/x.log',
  '[ab]',
  'é',
  'b  ',
]

test('ignore rules select the files that git does', async () => {
  const random = seededRandom(1)
  const { folder } = gitRepository()
  const path = (depth) => Array.from({ length: depth }, () => random.pick(NAMES)).join('/')
  const rules = () =>
    Array.from({ length: random.int(1, 4) }, () => random.pick(['', '', '!']) + random.pick(PATTERNS)).join(
      random.pick(['\n', '\r\n']),
    )
  for (let trial = 0; trial < 60; trial++) {
    const files = Object.fromEntries(Array.from({ length: 12 }, () => [path(3), '']))
    for (const file of Object.keys(files).slice(0, 4))
      files[
        file.replace(
          /(\/[^/]+){1,2}$/,
          (end) => `${random.pick(['', end.replace(/\/[^/]+$/, '')])}/.gitignore`,
        )
      ] = rules()
    writeFiles(`${folder}/${trial}`, { ...files, '.gitignore': `\uFEFF${rules()}` })
  }
  const listed = git(folder, 'ls-files', '--others', '--exclude-standard', '-z').split('\0').slice(0, -1)
  expect(listed.length).toBeGreaterThan(300)
  expect(Object.keys((await begin('directory', folder)).tracked()).sort()).toEqual(listed.sort())
})

test('a rule may end in a carriage return, and reach below a name with a line break', async () => {
  const rules = 'Icon\r\r\n**/*.log\r\nlast\r'
  const { folder } = gitRepository()
  writeFiles(folder, { '.gitignore': rules, 'Icon\r': '', Icon: '', 'a\nb/x.log': '', last: '' })
  const kept = ['.gitignore', 'Icon']
  expect(git(folder, 'ls-files', '--others', '--exclude-standard').split('\n')).toEqual(kept)
  expect(Object.keys((await begin('directory', folder)).tracked())).toEqual(kept)
})

test("git's own excludes count, but never against a file that it tracks", async () => {
  const repository = gitRepository({ 'dist/kept.js': '', 'kept.bak': '' })
  writeFiles(repository.folder, {
    '.gitignore': 'dist',
    '.git/info/exclude': '*.bak',
    'dist/new.js': '',
    'new.bak': '',
    '.DS_Store': '',
  })
  const variables = { HOME: tempFolder({ '.config/git/ignore': '.DS_Store' }) }
  const branch = await begin('directory', repository.folder, { variables })
  expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'dist/kept.js', 'kept.bak'])
  expect(await branch.sh('ls dist')).toBe('kept.js\nnew.js')
})

test('a folder that its repository ignores is a project of its own', async () => {
  const { folder } = gitRepository({ '.gitignore': '*' })
  writeFiles(folder, { 'app/a': '' })
  expect((await begin('directory', `${folder}/app`)).tracked()).toEqual({ a: '' })
})

test('a later snapshot reads only what changed, and sees an edit that keeps size and time', async () => {
  const folder = tempFolder({ same: 'same', edited: 'one' })
  const site = await openSite('directory')
  utimesSync(`${folder}/edited`, 1000, 1000)
  await until(() => stampOf(lstatSync(`${folder}/edited`), Date.now()))
  const { files } = await site.begin(folder)
  writeFileSync(`${folder}/edited`, 'two')
  utimesSync(`${folder}/edited`, 1000, 1000)
  writeFiles(folder, { '.gitignore': 'same' })
  await until(() => stampOf(lstatSync(`${folder}/.gitignore`), Date.now()))
  const stored = vi.spyOn(site.objects, 'writePrepared')
  const { tree } = await site.workspace.snapshotFolder(folder, files.tree)
  expect(filesOfTree(site.objects, tree)).toEqual(readFiles(folder))
  expect(stored.mock.calls.flat(2), 'two files and one listing').toHaveLength(3)
  await site.workspace.forgetSnapshots()
  stored.mockClear()
  await site.workspace.snapshotFolder(folder, tree)
  expect(stored.mock.calls.flat(2), 'everything, once the cache is forgotten').toHaveLength(4)
  const anew = await site.begin(folder)
  expect(Object.keys(anew.tracked()), 'a new run has no reason to keep an ignored file').toEqual([
    '.gitignore',
    'edited',
  ])
})

test('a stat cache is not trusted once its objects are gone, nor when it is torn', async () => {
  const [home, folder] = [tempFolder(), tempFolder({ 'd/a': 'a' })]
  await until(() => stampOf(lstatSync(`${folder}/d/a`), Date.now()))
  for (const tear of [false, true, false]) {
    const objects = stageObjects()
    const workspace = await openWorkspace({ home, objects, runner: 'directory' })
    expect(filesOfTree(objects, (await workspace.snapshotFolder(folder, EMPTY_TREE)).tree)).toEqual({
      'd/a': 'a',
    })
    await workspace.close()
    if (tear)
      writeFileSync(`${home}/files/stat-caches/${namesIn(`${home}/files/stat-caches`)[0]}`, '["", "ab')
  }
})

test('a cache that is forgotten during a snapshot is gone once that has ended', async () => {
  const folder = tempFolder({ a: '1' })
  const { workspace, home } = await openSite('directory')
  await workspace.snapshotFolder(folder, EMPTY_TREE)
  writeFiles(folder, { a: '22' })
  let forgetting: Promise<void>
  const onProgress = () => {
    forgetting ??= workspace.forgetSnapshots()
  }
  await workspace.snapshotFolder(folder, EMPTY_TREE, { onProgress })
  await forgetting
  expect(namesIn(`${home}/files/stat-caches`)).toEqual([])
})

test('many files go through worker threads both ways, with progress', async () => {
  const random = seededRandom(2)
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, at) => [`d${at % 7}/${at}`, random.text(at * 3)]),
  )
  const progress = []
  const site = await openSite('directory')
  const branch = await site.begin(tempFolder(files), { onProgress: (...counts) => progress.push(counts) })
  expect(progress.at(-1)).toEqual([300, 300])
  expect(await branch.sh('cat d5/299; echo .')).toBe(`${files['d5/299']}.`)
  expect(branch.tracked()).toEqual(files)
})

test('a folder past a limit is refused by its largest parts, and nothing is left', async () => {
  const folder = tempFolder({
    'Documents/a': '1',
    'Photos/a': '1',
    'Photos/b': '1',
    'Videos/a': 'x'.repeat(5000),
  })
  const byFiles = await openSite('directory', { limits: { files: 3 } })
  await expect(byFiles.begin(folder)).rejects.toThrow(/more than 3 files.*: Photos\/ \(2 files/)
  expect(namesIn(`${byFiles.home}/files/runs`)).toEqual([])
  const byBytes = await openSite('directory', { limits: { bytes: 1000 } })
  await expect(byBytes.begin(folder)).rejects.toThrow(/more than 1.0 kB.*: Videos\/ \(1 file, 5.0 kB/)
})

test('what is no folder, or the data folder itself, is no project', async () => {
  const site = await openSite('directory')
  const folder = tempFolder({ file: '' })
  for (const path of [`${folder}/file`, `${folder}/missing`])
    await expect(site.begin(path)).rejects.toMatchObject({ code: 'no-such-folder' })
  await expect(site.begin(site.home)).rejects.toMatchObject({ code: 'invalid-project' })
  await expect(site.begin(folder, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough')
})

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is reported', async () => {
  const folder = tempFolder({ a: '' })
  writeFileSync(Buffer.from(`${folder}/caf\xe9`, 'latin1'), '')
  expect((await begin('directory', folder)).notices).toMatchObject([{ code: 'unsupported-name' }])
})
