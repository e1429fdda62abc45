import { git, until, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { bash, doing } from '../apply/apply.fixture.ts'
import { exportsOf, workedInGit } from './privacy.fixture.ts'

const PROJECT = { '.gitignore': '.env\n*.log\n', 'a.txt': 'a\n' }
const SECRET = 'TOKEN=my-0wn-s3cret\n'

async function expectHeldBack({ app, root, project, commit }) {
  expect((await commit()).heldBack).toEqual([{ path: '.env', source: '.env' }])
  const patch = Buffer.from((await app.engine.apply.patch(root.id)).bytes).toString()
  for (const text of [git(project, 'show', 'work'), patch, ...(await exportsOf(app, root))])
    expect(text).not.toContain('s3cret')
}

async function keep({ app: { engine }, root }, command) {
  const { id } = await engine.execs.start({ steps: [root.id], command })
  await until(async () => (await engine.execs.read(id)).ended)
  await engine.execs.keep(id, 0)
}

test.each([
  ['made', 'deleted', {}, null],
  ['made', 'emptied', {}, ''],
  ['changed', 'deleted', { '.env': 'PORT=1\n' }, null],
])('a .env %s in an opened folder stays private once .gitignore is %s', async (_, __, files, rules) => {
  const work = await workedInGit({ ...PROJECT, ...files }, [])
  const { editor } = work.app.engine
  const { folder } = await editor.openFolder(work.root.id)
  writeFiles(folder, { '.env': SECRET, '.gitignore': rules })
  await editor.openFolder(work.root.id)
  writeFiles(folder, { 'a.txt': 'b\n' })
  await editor.closeFolder(work.root.id)
  await expectHeldBack(work)
})

test('a .env from a kept command stays private when the agent drops its rule, unlike a file added by force', async () => {
  const work = await workedInGit(PROJECT, [])
  await keep(work, `echo ${SECRET.trim()} > .env; echo sample > s.log; git add -f s.log`)
  await work.app.send(work.root.id, doing(bash('rm .gitignore')))
  await expectHeldBack(work)
  expect(git(work.project, 'show', 'work:s.log')).toContain('sample')
})

test('an export has no binary patch of a copy of an ignored file', async () => {
  const work = await workedInGit({ ...PROJECT, '.env': `\0${SECRET}` }, [])
  await keep(work, 'cp .env copy')
  await work.app.send(work.root.id, doing(bash('git add copy; git diff --cached --binary')))
  for (const text of await exportsOf(work.app, work.root)) {
    expect(text).toMatch(/GIT binary patch\W+n?\W*ignored text left out/)
    expect(text).not.toMatch(/literal \d/)
  }
})
