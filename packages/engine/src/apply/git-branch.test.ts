import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { git, gitRepository, readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { bash, doing, kindsOf, numbered, worked, write } from './apply.fixture.ts'

const lines = (edits = {}) => numbered(20, edits)
const FILES = { 'a.txt': lines(), 'b.txt': lines() }
const edit = (path, line, text) => [
  'edit_file',
  { path, old_string: `line ${line}\n`, new_string: `${text}\n` },
]
const shown = (repository, path) => `${repository.git('show', `work:${path}`)}\n`
const changed = (repository) => repository.git('diff', '--name-status', '--no-renames', 'HEAD', 'work')

test("from a dirty folder it commits only the branch's changes, and leaves the user's state alone", async () => {
  const repository = gitRepository(FILES)
  const project = repository.folder
  writeFiles(project, { 'b.txt': 'staged', 'notes.txt': 'untracked' })
  repository.git('add', 'b.txt')
  writeFiles(project, { 'a.txt': lines({ 10: 'uncommitted' }) })
  const calls = [edit('a.txt', 2, 'agent'), bash('echo x > run.sh; chmod +x run.sh; ln -s a.txt link')]
  const { commit, folder } = await worked({}, calls, { project })
  const state = () => [
    folder(),
    readFileSync(join(project, '.git/index')),
    repository.git('rev-parse', 'HEAD'),
  ]
  const before = state()
  const inGit = readFiles(join(project, '.git'))
  expect(await commit({ dryRun: true })).toMatchObject({ state: 'preview', commit: null })
  expect(readFiles(join(project, '.git'))).toEqual(inGit)

  const made = await commit({ message: 'Subject\n\n# Body' })
  expect(made).toMatchObject({ commit: repository.git('rev-parse', 'work'), push: 'git push -u origin work' })
  expect(made.warnings.map(({ code }) => code)).toEqual(['no-git-identity', 'no-remote'])
  expect(changed(repository)).toBe('M\ta.txt\nA\tlink\nA\trun.sh')
  expect(shown(repository, 'a.txt')).toBe(lines({ 2: 'agent' }))
  expect(repository.git('ls-tree', 'work', 'link', 'run.sh')).toMatch(/^120000 .*\n100755 /)
  expect(repository.git('log', '-1', '--format=%B', 'work')).toBe('Subject\n\n# Body')
  expect(state()).toEqual(before)
})

test("after a pull it keeps other people's work, and follows their renames", async () => {
  const upstream = gitRepository({ ...FILES, 'gone.txt': 'gone', 'b.txt': numbered(30) })
  const project = tempFolder()
  git(project, 'clone', '-q', '-o', 'team', upstream.folder, '.')
  git(project, 'config', 'user.name', 'Me')
  git(project, 'config', 'user.email', 'me@example.invalid')
  const repository = { git: (...args) => git(project, ...args) }
  const calls = [edit('a.txt', 2, 'agent'), edit('b.txt', 2, 'agent'), bash('rm gone.txt')]
  const { commit, update } = await worked({}, calls, { project })
  upstream.commit({
    'a.txt': lines({ 10: 'theirs' }),
    'b.txt': null,
    'moved.txt': numbered(30),
    'c.txt': 'theirs',
  })
  git(project, 'pull', '-q')

  expect(await commit()).toMatchObject({ push: 'git push -u team work', warnings: [] })
  expect(changed(repository)).toBe('M\ta.txt\nD\tgone.txt\nM\tmoved.txt')
  expect(shown(repository, 'a.txt')).toBe(lines({ 2: 'agent', 10: 'theirs' }))
  expect(repository.git('log', '-1', '--format=%an %P', 'work')).toBe(
    `Me ${repository.git('rev-parse', 'HEAD')}`,
  )

  upstream.commit({ 'a.txt': lines({ 2: 'theirs', 10: 'theirs' }) })
  git(project, 'pull', '-q')
  expect(kindsOf(await commit({ name: 'later' }))).toEqual({ 'a.txt': 'content' })
  expect(repository.git('branch', '--list', 'later')).toBe('')
  await update({ prefer: 'branch' })
  await commit({ name: 'later' })
  expect(repository.git('rev-parse', 'later^{tree}')).toBe(repository.git('rev-parse', 'work^{tree}'))
})

test("in a subfolder of a linked worktree it commits under that folder, with git's line endings", async () => {
  const repository = gitRepository({
    '.gitattributes': '*.txt text eol=crlf\n',
    'a.txt': 'top',
    'app/a.txt': lines(),
  })
  const worktree = join(tempFolder(), 'tree')
  repository.git('worktree', 'add', '-q', '--detach', worktree)
  const calls = [write('a.txt', lines({ 2: 'agent' }).replaceAll('\n', '\r\n'))]
  const { commit } = await worked({}, calls, { project: join(worktree, 'app') })
  expect((await commit()).counts).toEqual({ files: 1, added: 1, removed: 1 })
  expect(changed(repository)).toBe('M\tapp/a.txt')
  expect(shown(repository, 'app/a.txt')).toBe(lines({ 2: 'agent' }))
  expect(git(worktree, 'status', '--porcelain')).toBe('')
})

test.each(['apps/web', 'ignored'])(
  'git applies the patch of a project in %s of a repository',
  async (place) => {
    const repository = gitRepository({ '.gitignore': 'ignored\n', 'a.txt': 'top' })
    const project = join(repository.folder, place)
    writeFiles(repository.folder, { [`${place}/a.txt`]: 'old\n' })
    const { app, root, folder } = await worked({}, [write('a.txt', 'new\n'), write('b.txt', 'b\n')], {
      project,
    })
    const patch = Buffer.from((await app.engine.apply.patch(root.id)).bytes).toString()
    git(project, 'apply', join(tempFolder({ patch }), 'patch'))
    expect(folder()).toEqual({ 'a.txt': 'new\n', 'b.txt': 'b\n' })
  },
)

test('a project that is gone is not taken for one without a repository', async () => {
  const { commit, project } = await worked(FILES, [write('new.txt', 'new\n')])
  rmSync(project, { recursive: true })
  await expect(commit()).rejects.toMatchObject({ code: 'no-such-folder' })
})

test('names are checked, a first commit works, and a folder without a repository is refused', async () => {
  const { commit, project } = await worked(FILES, [write('new.txt', 'new\n')])
  await expect(commit()).rejects.toMatchObject({ code: 'not-a-repository' })
  git(project, 'init', '-q', '--initial-branch=main')
  await expect(commit({ message: ' ' })).rejects.toMatchObject({ code: 'empty-message' })
  expect(await commit()).toMatchObject({ state: 'done', parent: null })
  expect(git(project, 'ls-tree', '--name-only', 'work')).toBe('new.txt')
  for (const name of ['', 'a b', 'a..b', '-f', 'HEAD', 'x.lock', '@{-1}'])
    await expect(commit({ name })).rejects.toMatchObject({ code: 'invalid-branch-name' })
  for (const name of ['main', 'work/more'])
    await expect(commit({ name })).rejects.toMatchObject({ code: 'branch-exists' })
  expect(await commit()).toMatchObject({ state: 'up-to-date', existing: true })
  expect((await commit({ name: undefined, dryRun: true })).name).toBe('work-2')
  expect((await commit({ name: "it's$HOME" })).push).toBe("git push -u origin 'it'\\''s$HOME'")
})

test('an edit to a file that was never committed, or in a submodule, is named and not committed', async () => {
  const repository = gitRepository(FILES)
  repository.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    gitRepository(FILES).folder,
    'lib',
  )
  repository.commit()
  writeFiles(repository.folder, { 'draft.txt': lines() })
  const calls = [edit('draft.txt', 2, 'agent'), edit('lib/a.txt', 2, 'agent')]
  const { commit } = await worked({}, calls, { project: repository.folder })
  expect(kindsOf(await commit())).toEqual({ 'draft.txt': 'edit-delete', 'lib/a.txt': 'submodule' })
})

test('work that was applied is left out once it is committed, and its lines can change again', async () => {
  const repository = gitRepository(FILES)
  const calls = [edit('a.txt', 2, 'first'), write('new.txt', 'new')]
  const { app, root, apply, update, commit } = await worked({}, calls, { project: repository.folder })
  await apply()
  await app.send(root.id, doing(write('a.txt', lines({ 2: 'second' }))))
  const pathsOf = ({ files }) => files.map(({ path }) => path)
  expect(pathsOf(await commit({ dryRun: true }))).toEqual(['a.txt', 'new.txt'])

  repository.git('add', '-A')
  repository.git('commit', '-qm', 'First part')
  writeFiles(repository.folder, { 'b.txt': 'uncommitted' })
  await update()
  expect(await commit()).toMatchObject({ state: 'done', conflicts: [] })
  expect(changed(repository)).toBe('M\ta.txt')
  expect(shown(repository, 'a.txt')).toBe(lines({ 2: 'second' }))
})
