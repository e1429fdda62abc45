import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { git, gitRepository, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { RUNNERS } from '../runners.fixture.ts'
import { bash, doing, numbered, worked } from './apply.fixture.ts'
import { cloned, shellIn, subjects } from './git.fixture.ts'

const lines = (edits = {}) => numbered(30, edits)
const FILES = { '.gitignore': 'node_modules\n.env\n*.log\n', 'a.txt': lines(), 'b.txt': lines() }
const set = (path, line, text) => `sed '${line}s/.*/${text}/' ${path} > .new && cat .new > ${path} && rm .new`

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('work goes round twice, with the history that a careful person would have made', async () => {
    const { project, remote, colleague } = cloned({ ...FILES })
    writeFiles(project, { 'node_modules/old/index.js': 'old', 'mine.txt': 'uncommitted' })
    const work = `git checkout -qb tax
      ${set('a.txt', 2, 'tax')}; git add -A; git commit -qm 'Charge tax' -m 'By law.'
      echo test > tax.test; git add tax.test; git commit -qm 'Test the tax'
      ${set('b.txt', 9, 'idea')}; git stash -q -m idea
      mkdir node_modules/uqr; echo uqr > node_modules/uqr/index.js; echo notes > NOTES.md`
    const { app, root, update, commit } = await worked({}, [bash(work)], { project, runner })
    const sh = shellIn(app, root)

    colleague.push('main', { 'a.txt': lines({ 20: 'theirs' }) }, 'Upstream')
    git(project, 'pull', '-q')
    const kept = { commits: 2, branches: ['tax'], stashes: 1, ignored: ['node_modules'] }
    expect(await update({ dryRun: true })).toMatchObject({ kept, warnings: [] })
    expect(await update()).toMatchObject({ state: 'done', kept, warnings: [] })
    expect(
      await sh(
        'git branch --show-current; git log --format=%s; git stash list --format=%s; git status -s; ls node_modules',
      ),
    ).toBe('tax\nTest the tax\nCharge tax\nUpstream\nStart\nOn tax: idea\n?? NOTES.md\nold\nuqr')

    const first = await commit({ name: 'tax', commits: true, push: true })
    expect(first).toMatchObject({ state: 'done', ownCommits: 2, sent: { done: true, others: [] } })
    const pushed = ['Add NOTES.md', 'Test the tax', 'Charge tax', 'Upstream', 'Start']
    expect(subjects(remote, 'tax')).toEqual(pushed)
    expect(git(remote, 'show', '--format=%an: %b', '--name-only', 'tax~2')).toBe('Me: By law.\n\n\na.txt')

    colleague.push('tax', { 'a.txt': lines({ 2: 'tax, reviewed', 20: 'theirs' }) }, 'Review')
    git(project, 'fetch', '-q')
    expect(await update({ from: 'origin/tax' })).toMatchObject({
      state: 'done',
      from: { subjects: ['Review'] },
    })
    expect((await update({ from: 'origin/tax' })).state).toBe('up-to-date')
    expect(
      (await sh('git log --format=%s; git stash list --format=%s; ls node_modules')).split('\n'),
    ).toEqual([...['Review', ...pushed, 'On tax: idea', 'old', 'uqr']])

    await app.send(
      root.id,
      doing(bash(`${set('a.txt', 2, 'tax, rounded')}; git commit -qam 'Round the tax'`)),
    )
    const reviewed = git(remote, 'rev-parse', 'tax')
    expect(await commit({ name: 'tax', commits: true, push: true })).toMatchObject({
      existing: true,
      parent: reviewed,
    })
    expect(subjects(remote, 'tax')).toEqual(['Round the tax', 'Review', ...pushed])
    expect(`${git(remote, 'show', 'tax:a.txt')}\n`).toBe(lines({ 2: 'tax, rounded', 20: 'theirs' }))
    expect(git(remote, 'log', '--format=', '--name-only', 'tax')).not.toContain('mine.txt')
    expect((await commit({ name: 'tax', commits: true })).state).toBe('up-to-date')
    expect(git(project, 'status', '-sb')).toBe('## main...origin/main\n?? mine.txt')

    // The pull request is squashed, and the branch goes on from there.
    git(project, 'merge', '-q', '--squash', 'tax')
    git(project, 'commit', '-qm', 'Tax (squashed)')
    expect(await update({ prefer: 'folder' })).toMatchObject({
      state: 'done',
      kept: { commits: 0, stashes: 1 },
    })
    expect(await sh('git log -2 --format=%s; git status -s')).toBe('Tax (squashed)\nUpstream\n?? mine.txt')
  }, 240_000)

  test("amending and pruning the user's repository leaves a branch's git whole", async () => {
    const repository = gitRepository(FILES)
    const { app, root } = await worked({}, [], { project: repository.folder, runner })
    writeFiles(repository.folder, { 'a.txt': 'amended' })
    repository.git('commit', '-qa', '--amend', '-m', 'Amended')
    repository.git('reflog', 'expire', '--expire=now', '--all')
    repository.git('gc', '-q', '--prune=now')
    expect(
      await shellIn(app, root)('git log --format=%s; git status -s; git show HEAD:a.txt | head -1'),
    ).toBe('Start\nline 1')
  })

  test('what an update cannot keep, its preview names', async () => {
    const repository = gitRepository(FILES)
    const project = repository.folder
    writeFiles(project, { 'node_modules/old/index.js': 'old', '.env': 'A=1' })
    const work = `mkdir node_modules/uqr; echo > node_modules/uqr/index.js; echo kept > run.log
      ${set('a.txt', 2, 'agent')}; git commit -qam Mine; git tag v1; git branch spare`
    const { app, root, update } = await worked({}, [bash(work)], { project, runner })
    repository.commit({ 'a.txt': lines({ 2: 'user' }), 'node_modules/new/index.js': '', '.env': 'A=22' })
    repository.git('tag', 'v1')
    const preview = await update({ dryRun: true, prefer: 'folder' })
    expect(preview.warnings.map(({ code }) => code)).toEqual([
      'ref-renamed',
      'commit-conflict',
      'ignored-replaced',
    ])
    expect(await update({ prefer: 'folder' })).toMatchObject({
      warnings: preview.warnings,
      kept: preview.kept,
    })
    const shown = 'ls node_modules; cat run.log; git log -1 --format=%s spare; git status -s; cat .env'
    expect(await shellIn(app, root)(shown)).toBe('new\nold\nkept\nMine\nA=22')
  })
})

test("an update runs no program that the branch's git names, and keeps its settings", async () => {
  const repository = gitRepository(FILES)
  const mark = join(tempFolder(), 'ran')
  const work = `echo 1 > c; git add c; git commit -qm Mine; git config core.fsmonitor 'touch ${mark}'`
  const { app, root, update, commit } = await worked({}, [bash(work)], { project: repository.folder })
  for (const name of ['x', 'y']) {
    repository.commit({ [name]: name }, name)
    expect((await update()).kept.commits).toBe(1)
  }
  await commit({ commits: true })
  expect(subjects(repository.folder, 'work')).toEqual(['Mine', 'y', 'x', 'Start'])
  expect(existsSync(mark)).toBe(false)
  expect(await shellIn(app, root)('git config core.fsmonitor')).toContain(mark)
})

test('a pull request has the result, the check and the approaches that lost, and nothing is sent unasked', async () => {
  const { project, remote } = cloned(FILES)
  git(project, 'commit', '-q', '--allow-empty', '-m', 'Not pushed yet')
  const bin = tempFolder({
    gh: '#!/bin/sh\nprintf "%s\\0" "$@" > "$CALLED"; echo https://example.invalid/pull/1\n',
  })
  chmodSync(join(bin, 'gh'), 0o755)
  const { app, root, commit } = await worked({}, [], { project })
  const variants = [
    { label: 'table', prompt: doing(bash('echo good > c')) },
    { label: 'formula', prompt: doing(bash('echo bad > c')) },
  ]
  const [table] = await app.fork(root.id, [], { variants, options: { check: 'grep -q good c' } })
  const CALLED = join(bin, 'called')
  const shell = { ...app.environment.shell, PATH: `${bin}:${process.env.PATH}` }
  const request = {
    pr: true,
    message: 'Look it up',
    gitVariables: { CALLED },
    environment: { ...app.environment, shell },
  }

  const preview = await commit({ ...request, dryRun: true }, table)
  expect(preview.sent).toMatchObject({ url: remote, done: false, others: [{ subject: 'Not pushed yet' }] })
  expect(preview.pullRequest.body).toMatch(
    /Did it\..*`grep -q good c` passed.*formula.*`grep -q good c` failed/s,
  )
  await commit({ ...request, pr: false }, table)
  expect([existsSync(CALLED), git(remote, 'branch', '--list', 'work')]).toEqual([false, ''])

  const made = await commit(request, table)
  expect(made.pullRequest.url).toBe('https://example.invalid/pull/1')
  expect(subjects(remote, 'work')[0]).toBe('Look it up')
  const { title, body } = made.pullRequest
  const called = ['pr', 'create', '--head', 'work', '--base', 'main', '--title', title, '--body', body, '']
  expect(readFileSync(CALLED, 'utf8').split('\0')).toEqual(called)
})

test('work that comes back through a merged pull request does not conflict with itself', async () => {
  const { project, colleague } = cloned(FILES)
  const { app, root, update, apply, commit } = await worked(
    {},
    [bash(`${set('a.txt', 2, 'one')}; ${set('b.txt', 2, 'one')}`)],
    { project },
  )
  await commit({ push: true })
  colleague.push('work', { 'a.txt': lines({ 2: 'reviewed' }) }, 'Review')
  git(project, 'pull', '-q', 'origin', 'work')
  await app.send(root.id, doing(bash(set('b.txt', 2, 'two'))))
  expect(await apply({ dryRun: true })).toMatchObject({ state: 'preview', files: [{ path: 'b.txt' }] })
  expect(await update()).toMatchObject({ state: 'done', files: [{ path: 'a.txt' }] })
  await commit({ name: 'more' })
  expect(git(project, 'diff', '--shortstat', 'main', 'more')).toBe(
    ' 1 file changed, 1 insertion(+), 1 deletion(-)',
  )
})

test('commits are kept and brought in a subfolder, over a rename and an amend', async () => {
  const repository = gitRepository({
    '.gitattributes': '*.txt text eol=crlf\n',
    'app/a.txt': lines(),
    'lib/x': 'x',
  })
  const project = join(repository.folder, 'app')
  const work = `${set('a.txt', 2, 'agent')}; git commit -qam Mine; echo new > staged; git add staged; echo loose > loose`
  const { app, root, update, commit } = await worked({}, [bash(work)], { project })
  repository.git('mv', 'app/a.txt', 'app/moved.txt')
  writeFiles(repository.folder, { 'lib/x': 'y' })
  repository.git('commit', '-qa', '--amend', '-m', 'Amended')
  expect(await update()).toMatchObject({ kept: { commits: 1 }, warnings: [] })
  expect(
    await shellIn(app, root)('git log --format=%s; git show --format= --name-only; git status --porcelain'),
  ).toBe('Mine\nAmended\napp/moved.txt\nA  app/staged\n?? app/loose')
  await commit({ commits: true })
  expect(subjects(project, 'work')).toEqual(['Add loose, staged', 'Mine', 'Amended'])
  expect(repository.git('diff', '--numstat', 'main', 'work~')).toBe('1\t1\tapp/moved.txt')
})
