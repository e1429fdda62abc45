import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { git, gitRepository, say, tempFolder, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { followPlan, plan } from '../suite/merge/merge.fixture.ts'
import { bash, doing, kindsOf, numbered, worked, write } from './apply.fixture.ts'
import { cloned, subjects } from './git.fixture.ts'

const lines = (edits = {}) => numbered(30, edits)
const FILES = { '.gitignore': '.env\nnode_modules\n', 'a.txt': lines() }
const committing = (path) => bash(`echo ${path} > ${path}; git add -A; git commit -qm 'Add ${path}'`)
const asking = (task, answer, ...calls) => plan(answer, ...calls).replace('Follow this plan.', task)

async function inRepository(calls, options = {}) {
  const repository = gitRepository(FILES)
  return { repository, ...(await worked({}, calls, { project: repository.folder, ...options })) }
}

test('the commits of merged branches come where they were merged, and a later round brings only the new', async () => {
  const { app, root, commit, project } = await inRepository([committing('first')])
  const forks = await app.fork(root.id, [doing(committing('left')), doing(committing('right'))])
  await app.engine.merges.start(root.id, { sources: forks.map(({ id }) => id) })
  await app.send(root.id, doing(committing('last')))
  await commit({ commits: true })
  const history = ['Add last', 'Add right', 'Add left', 'Add first', 'Start']
  expect(subjects(project, 'work')).toEqual(history)
  expect(git(project, 'show', '--format=', '--name-only', 'work')).toBe('last')

  expect(await commit({ name: 'squashed', message: 'All' })).toMatchObject({ ownCommits: 4 })
  await app.send(root.id, doing(committing('more')))
  await commit({ name: 'squashed', commits: true })
  expect(subjects(project, 'squashed')).toEqual(['Add more', 'All', 'Start'])
})

test('an ignored file is in no commit, even one that the agent took it out of again', async () => {
  const work = `git add -f .env; echo 1 > b; git add b; git commit -qm "Use $(cat .env)"
    git rm -q --cached .env; echo 2 > b; git commit -qam Untrack`
  const prepare = (project) => writeFiles(project, { '.env': 'TOKEN=s3cret-one\n' })
  const { commit, project } = await inRepository([bash(work)], { prepare })
  expect(await commit({ commits: true })).toMatchObject({
    commits: { length: 2 },
    heldBack: [{ path: '.env' }],
  })
  expect(git(project, 'log', '-p', 'work')).not.toContain('s3cret')
})

test("the same name keeps others' commits, and refuses what would lose or rewrite one", async () => {
  const { project, remote, colleague } = cloned(FILES)
  const { app, root, commit } = await worked({}, [write('a.txt', lines({ 2: 'one' }))], { project })
  await commit({ push: true, message: 'One' })
  colleague.push('work', { 'a.txt': lines({ 2: 'one', 20: 'review' }) }, 'Review')
  await app.send(root.id, doing(write('a.txt', lines({ 2: 'two' }))))
  git(project, 'switch', '-q', 'work')
  await expect(commit()).rejects.toMatchObject({ code: 'branch-checked-out' })
  git(project, 'switch', '-q', 'main')
  await commit({ push: true, message: 'Two' })
  expect(subjects(remote, 'work')).toEqual(['Two', 'Review', 'One', 'Start'])
  expect(`${git(remote, 'show', 'work:a.txt')}\n`).toBe(lines({ 2: 'two', 20: 'review' }))

  await app.send(root.id, doing(write('a.txt', lines({ 2: 'two', 20: 'agent' }))))
  expect(kindsOf(await commit())).toEqual({ 'a.txt': 'content' })
  git(project, 'branch', '-f', 'work', 'main')
  await expect(commit()).rejects.toMatchObject({ code: 'branch-exists' })
})

test('the message is about the change, and not about the plan before a merge', async () => {
  const respond = (request) =>
    request.prompt.includes('Write the git commit message')
      ? say('```\nCharge VAT\n\nBy law.\n```')
      : followPlan(request)
  const { app, root, commit } = await inRepository([], { respond })
  await app.send(root.id, asking('Plan the tax.', 'A table or a formula. Which one do you want?'))
  const [fork] = await app.fork(root.id, [
    asking('Use a table of rates.', 'Rates are in a table. Anything else?', write('r', '1')),
  ])
  await app.engine.merges.start(root.id, { sources: [fork.id] })
  expect((await commit({ dryRun: true })).message).toBe('Use a table of rates\n\nRates are in a table.')
  const { head } = app.branch(root.id)
  expect((await commit({ writeMessage: true })).message).toBe('Charge VAT\n\nBy law.')
  expect(app.branch(root.id).head).toBe(head)
})

test("commits are signed as the user's are, and hooks run when asked, on the commit's files", async () => {
  const { repository, commit, project } = await inRepository([committing('b')])
  const key = join(tempFolder(), 'key')
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key])
  const settings = { 'gpg.format': 'ssh', 'user.signingKey': key, 'commit.gpgSign': 'true' }
  for (const setting of Object.entries(settings)) repository.git('config', ...setting)
  const hooks = {
    '.git/hooks/pre-commit':
      '#!/bin/sh\ntest -f b && cat node_modules/verdict && grep -q yes node_modules/verdict\n',
    '.git/hooks/commit-msg': '#!/bin/sh\nprintf "\\nHooked: yes\\n" >> "$1"\n',
  }
  writeFiles(project, { ...hooks, 'node_modules/verdict': 'lint says no' })
  for (const path of Object.keys(hooks)) chmodSync(join(project, path), 0o755)

  expect(await commit({ name: 'plain' })).toMatchObject({ signed: true, hooks: ['pre-commit', 'commit-msg'] })
  expect(repository.git('cat-file', 'commit', 'plain')).toMatch(/gpgsig.*\n\nAdd b$/s)
  await expect(commit({ runHooks: true })).rejects.toMatchObject({
    code: 'hook-failed',
    message: expect.stringContaining('lint says no'),
  })
  expect(repository.git('branch', '--list', 'work')).toBe('')
  writeFiles(project, { 'node_modules/verdict': 'yes' })
  await commit({ runHooks: true, commits: true })
  expect(repository.git('cat-file', 'commit', 'work')).toMatch(/gpgsig.*Hooked: yes$/s)
  expect(repository.git('diff', '--name-only', 'main', 'work')).toBe('b')
  expect([repository.git('worktree', 'list').split('\n').length, repository.git('status', '-s')]).toEqual([
    1,
    '',
  ])
  expect(repository.git('hash-object', 'node_modules/verdict')).not.toBe('')
})

test('some files or hunks are applied, an update keeps the rest in the branch, and a later apply brings it', async () => {
  const calls = [write('a.txt', lines({ 2: 'top', 28: 'end' })), write('b.txt', 'b')]
  const { app, root, apply, update, undo, commit, folder, byHand } = await inRepository(calls)
  await expect(apply({ only: [{ path: 'c.txt' }] })).rejects.toMatchObject({ code: 'unknown-path' })
  await expect(apply({ only: [{ path: 'a.txt', hunks: [3] }] })).rejects.toMatchObject({
    code: 'unknown-hunk',
  })
  await apply({ only: [{ path: 'b.txt' }] })
  await undo()
  expect(await apply({ only: [{ path: 'a.txt', hunks: [2] }] })).toMatchObject({
    remaining: ['a.txt', 'b.txt'],
  })
  expect(folder()).toEqual({ ...FILES, 'a.txt': lines({ 28: 'end' }) })

  const final = { 'a.txt': lines({ 2: 'top', 28: 'end, again' }), 'b.txt': 'b' }
  await app.send(root.id, doing(write('a.txt', final['a.txt'])))
  expect((await apply({ dryRun: true })).conflicts).toEqual([])
  byHand({ 'mine.txt': 'mine' })
  expect((await update()).state).toBe('done')
  expect((await commit({ dryRun: true })).counts).toEqual({ files: 2, added: 3, removed: 2 })
  await apply()
  expect(folder()).toEqual({ ...FILES, ...final, 'mine.txt': 'mine' })
})

test('a git branch takes some hunks, and the rest in the next round', async () => {
  const { commit, project } = await inRepository([
    write('a.txt', lines({ 2: 'top', 28: 'end' })),
    write('b.txt', 'b'),
  ])
  await commit({ only: [{ path: 'a.txt', hunks: [1] }] })
  expect(git(project, 'diff', '--shortstat', 'main', 'work')).toContain('1 file changed, 1 insertion')
  expect((await commit()).counts).toEqual({ files: 2, added: 2, removed: 1 })
  expect((await commit()).state).toBe('up-to-date')
})

test('after an apply, a commit, more applies and a pull, the patch is the git branch', async () => {
  const { app, root, repository, apply, commit } = await inRepository([
    write('a.txt', lines({ 2: 'one' })),
    write('b', 'b'),
  ])
  await apply()
  repository.commit()
  for (let round = 0; round < 6; round++) {
    await app.send(root.id, doing(write('a.txt', lines({ 2: `round ${round}` }))))
    await apply()
  }
  repository.git('checkout', '.')
  repository.commit({ 'a.txt': lines({ 2: 'one', 4: 'pulled' }) })
  const patch = Buffer.from((await app.engine.apply.patch(root.id)).bytes).toString()
  expect((await commit()).counts).toEqual({ files: 1, added: 1, removed: 1 })
  repository.git('apply', '--index', join(tempFolder({ patch }), 'patch'))
  expect(repository.git('write-tree')).toBe(repository.git('rev-parse', 'work^{tree}'))
})
