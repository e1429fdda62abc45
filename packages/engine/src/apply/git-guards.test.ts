import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { git, gitRepository, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { RUNNERS } from '../runners.fixture.ts'
import { bash, doing, numbered, worked, write } from './apply.fixture.ts'
import { cloned, shellIn, subjects } from './git.fixture.ts'

const lines = (edits = {}) => numbered(30, edits)
const FILES = { '.gitignore': '.env\nnode_modules/\n', 'a.txt': lines() }

test("the user's uncommitted work that the agent committed stays out, also once the user has changed it", async () => {
  const { folder: project } = gitRepository(FILES)
  writeFiles(project, { 'gone.txt': 'diary', 'draft.txt': 'diary', 'a.txt': lines({ 2: 'diary' }) })
  const work =
    'echo agent >> a.txt; git add -A; git commit -qm First; echo > b; git add b; git commit -qm Second'
  const { app, root, update, commit, byHand } = await worked({}, [bash(work)], { project })
  rmSync(join(project, 'gone.txt'))
  byHand({ 'draft.txt': 'rewritten' })
  await update()
  byHand({ 'a.txt': lines() })
  await update()
  await app.send(root.id, doing(bash('echo > c; git add -A; git commit -qm Third')))
  await commit({ commits: true })
  expect(subjects(project, 'work')).toEqual(['Third', 'Second', 'First', 'Start'])
  expect(git(project, 'log', '-p', 'work')).not.toMatch(/diary|rewritten/)
  expect(git(project, 'show', '--format=', '--numstat', 'work~2')).toBe('1\t0\ta.txt')
})

test("the user's work that was staged before an update and committed after it stays out", async () => {
  const { folder: project } = gitRepository(FILES)
  writeFiles(project, { 'gone.txt': 'diary', 'draft.txt': 'diary', 'a.txt': lines({ 2: 'diary' }) })
  const staging = bash('echo agent >> a.txt; echo > b; git add -A')
  const { app, root, update, commit, byHand } = await worked({}, [staging], { project })
  rmSync(join(project, 'gone.txt'))
  byHand({ 'draft.txt': 'rewritten', 'a.txt': lines() })
  await update()
  const work = `export GIT_AUTHOR_DATE='${Math.ceil(Date.now() / 1000) + 1} +0000'
    git commit -qm First; git commit -q --allow-empty -m Nothing; echo mine > gone.txt; git commit -qm Second gone.txt`
  await app.send(root.id, doing(bash(work)))
  const { warnings } = await commit({ commits: true })
  expect(git(project, 'log', '-p', 'work')).not.toMatch(/diary|rewritten/)
  expect(subjects(project, 'work')).toEqual(['Second', 'First', 'Start'])
  expect(git(project, 'show', '--format=', '--numstat', 'work~')).toBe('1\t0\ta.txt\n1\t0\tb')
  expect(git(project, 'show', 'work:gone.txt')).toBe('mine')
  expect(warnings).toContainEqual({ code: 'empty-commits', message: expect.stringContaining('"Nothing"') })
})

test('a passed variable and ignored text are in no commit, message or author', async () => {
  const { folder: project } = gitRepository(FILES)
  writeFiles(project, { '.env': 'TOKEN=s3cret-one\n' })
  const { app, commit } = await worked({}, [], { project })
  const work = `echo $API_KEY > key; echo > b; git add -A; git commit -qm "Use $API_KEY" --author="$(cat .env) <a@b.c>"
    git rm -q key; echo > c; git add c; git commit -qm Tidy`
  const environment = { ...app.environment, variables: { API_KEY: 's3cret-two' } }
  const root = await app.run(doing(bash(work)), {
    project,
    environment,
    options: { env: ['API_KEY'], autoApprove: true },
  })
  expect(await commit({ commits: true }, root)).toMatchObject({
    commits: { length: 2 },
    heldBack: [{ path: 'key', source: '$API_KEY' }],
  })
  expect(git(project, 'log', '-p', 'work')).not.toContain('s3cret')
})

test("a push adds to no branch of the remote but the run's, and to that one after the local one is deleted", async () => {
  const { project, remote, colleague } = cloned(FILES)
  git(remote, 'branch', 'release', 'main')
  const { app, root, commit } = await worked({}, [write('b', '1')], { project })
  const refused = { code: 'branch-exists' }
  await expect(commit({ name: 'release', push: true })).rejects.toMatchObject(refused)
  await commit({ name: 'release' })
  await expect(commit({ name: 'release', push: true })).rejects.toMatchObject(refused)
  expect(subjects(remote, 'release')).toEqual(['Start'])

  await commit({ push: true, message: 'One' })
  colleague.push('work', { c: 'review' }, 'Review')
  git(project, 'branch', '-D', 'work')
  await app.send(root.id, doing(write('b', '2')))
  await commit({ push: true, message: 'Two' })
  expect(subjects(remote, 'work')).toEqual(['Two', 'Review', 'One', 'Start'])
})

test("a hook's `git add -A` commits none of the packages that it was lent", async () => {
  const { folder: project } = gitRepository(FILES)
  const hook = '.git/hooks/pre-commit'
  writeFiles(project, { [hook]: '#!/bin/sh\ntest -f node_modules/x && git add -A\n', 'node_modules/x': 'x' })
  chmodSync(join(project, hook), 0o755)
  const { commit } = await worked({}, [write('b', '1')], { project })
  await commit({ runHooks: true })
  expect(git(project, 'diff', '--name-only', 'main', 'work')).toBe('b')
  expect(readdirSync(join(project, 'node_modules'))).toEqual(['x'])
})

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test("updates keep the branch's hooks and info, and name those that the folder replaces", async () => {
    const { folder: project, commit } = gitRepository(FILES)
    writeFiles(project, {
      '.git/hooks/both': 'old\n',
      '.git/hooks/removed': '',
      '.git/hooks/theirs': 'old\n',
    })
    const work = `cd .git; echo scratch >> info/exclude; cd hooks; rm removed; ln -s ../../a.txt linked
      echo 'echo ran' > mine; chmod +x mine; echo agent > both`
    const { app, root, update, byHand } = await worked({}, [bash(work)], { project, runner })
    commit({ x: 'x' })
    expect((await update()).warnings).toEqual([])
    byHand({ '.git/hooks/both': 'user\n', '.git/hooks/theirs': 'new\n', y: 'y' })
    const warnings = [{ code: 'git-file-replaced', message: expect.stringContaining('.git/hooks/both') }]
    expect((await update({ dryRun: true })).warnings).toEqual(warnings)
    expect((await update()).warnings).toEqual(warnings)
    const shown =
      'git check-ignore scratch; cd .git/hooks; ./mine; readlink linked; cat both theirs; test ! -e removed'
    expect(await shellIn(app, root)(shown)).toBe('scratch\nran\n../../a.txt\nuser\nnew')
    expect(readFileSync(join(project, '.git/info/exclude'), 'utf8')).not.toContain('scratch')
  })
})

test("a branch's hook is not written through a symlink to the user's", async () => {
  const { folder: project, commit } = gitRepository(FILES)
  const { update } = await worked({}, [bash('mkdir -p .git/hooks; echo > .git/hooks/mine')], { project })
  const shared = tempFolder()
  rmSync(join(project, '.git/hooks'), { recursive: true, force: true })
  symlinkSync(shared, join(project, '.git/hooks'))
  commit({ x: 'x' })
  expect((await update()).warnings).toMatchObject([{ code: 'git-file-replaced' }])
  expect(readdirSync(shared)).toEqual([])
})

test("an update names the agent's merge commit, which a replay drops", async () => {
  const { folder: project, commit } = gitRepository(FILES)
  const work = `git checkout -qb side; echo > b; git add b; git commit -qm Side
    git checkout -q -; git merge -q --no-ff side -m Join`
  const { update } = await worked({}, [bash(work)], { project })
  commit({ x: 'x' })
  expect(await update({ dryRun: true })).toMatchObject({
    kept: { commits: 1 },
    warnings: [{ code: 'merge-flattened', message: expect.stringContaining('"Join"') }],
  })
})
