import { git } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { runners } from '../../../workspace/src/suite/project.fixture.ts'
import { bash, doing, write } from '../apply/apply.fixture.ts'
import { plan } from '../suite/merge/merge.fixture.ts'
import { exportsOf, using, workedInGit } from './privacy.fixture.ts'

const PROJECT = {
  '.gitignore': '/.env\nnode_modules/\n*.log\nprivate/\n',
  '.env': 'PORT=3000\nMODEL=gpt-4o-mini\nDB_PASSWORD=root-s3cret\n',
  'api/.gitignore': '.env\n',
  'api/.env': 'TOKEN=api-s3cret\n',
  'api/main.js': 'serve()\n',
  'node_modules/left/index.js': 'module.exports = "s3cret of a dependency"\n',
  'private/plans.txt': 'We buy the s3cret rival in March.\nNobody is to know before then.\n',
  'private/key.bin': '\0s3cret\0',
  'a.txt': 'a\n',
}

const pathsOf = (list) => list.map(({ path }) => path)
const addedIn = (project, name = 'work') =>
  git(project, 'diff', '--name-only', '--no-renames', '--diff-filter=AM', 'main', name).split('\n')

describe.each(runners.all)('with the %s runner', (runner) => {
  test.each([
    ['its rule is removed with its directory', 'git rm -rq api', ['api/.env']],
    [
      'the rules are rewritten',
      'echo tmp > .gitignore',
      ['.env', 'node_modules', 'private/key.bin', 'private/plans.txt'],
      ['.gitignore'],
    ],
    ['it is added by force', 'git add -f .env node_modules', ['.env', 'node_modules']],
    ['it is moved or copied', 'mv .env settings; cp private/key.bin key', ['key', 'settings']],
    [
      'it is copied and changed',
      '(echo Notes; cat private/plans.txt) > notes; grep PASS .env >> api/main.js',
      ['api/main.js', 'notes'],
    ],
  ])('an ignored file enters no commit, patch or export when %s', async (_, command, held, others = []) => {
    const { app, root, project, commit } = await workedInGit(
      PROJECT,
      [bash(`${command}; echo b >> a.txt`)],
      using(runner),
    )
    const made = await commit()
    expect(pathsOf(made.heldBack).sort()).toEqual(held)
    expect(addedIn(project)).toEqual([...others, 'a.txt'])
    expect((await app.engine.apply.work(root.id)).heldBack).toEqual(made.heldBack)
    for (const patch of [
      await app.engine.apply.patch(root.id),
      await app.engine.inspect.patchAt(root.id, 'start'),
    ]) {
      expect(patch.heldBack).toEqual(made.heldBack)
      expect(Buffer.from(patch.bytes).toString()).toContain('+b\n')
      expect(Buffer.from(patch.bytes).toString()).not.toMatch(/s3cret|GIT binary/)
    }
    for (const text of await exportsOf(app, root)) expect(text).not.toContain('s3cret')
  })

  test("what git tracks despite a rule, and the agent's own new files, are committed", async () => {
    const files = {
      ...PROJECT,
      'test/fx/s.log': 'A line of a sample log file\n',
      'debug.log': 'A line of a sample log file\n',
    }
    const calls = [
      bash('mv test tests; echo new > new.log; echo 1 > node_modules/own.js'),
      bash('git add -f tests new.log node_modules/own.js'),
      write('.env.example', 'PORT=3000\nMODEL=gpt-4o-mini\nDB_PASSWORD=\n'),
    ]
    const { project, commit } = await workedInGit(files, calls, {
      ...using(runner),
      forced: ['test/fx/s.log'],
    })
    expect((await commit()).heldBack).toEqual([])
    expect(addedIn(project)).toEqual(['.env.example', 'new.log', 'node_modules/own.js', 'tests/fx/s.log'])
  })

  test('files are ignored again after an apply that dropped the rules is undone', async () => {
    const { app, root, apply, undo, update, folder } = await workedInGit(PROJECT, [], using(runner))
    const [dropping, early, late] = await app.fork(root.id, [doing(bash('rm .gitignore')), doing(), doing()])
    const tracked = app.filesAt(root.id)
    const { operation } = await apply({}, dropping)
    await update({}, early)
    expect(app.filesAt(early.id)).toHaveProperty(['.env'])
    await undo({ operation })

    await update({}, late)
    await app.send(late.id, doing(bash('cat .env')))
    expect(app.model.requests.at(-1).text).toContain('root-s3cret')
    expect(app.filesAt(late.id)).toEqual(tracked)
    for (const text of await exportsOf(app, early)) expect(text).not.toContain('s3cret')
    expect(folder()).toEqual(PROJECT)
  })
})

test('the user lets out the paths that they name, and no others', async () => {
  const { app, root, project, commit } = await workedInGit(PROJECT, [bash('rm .gitignore; cp api/.env copy')])
  const some = await commit({ includeIgnored: ['./private/', 'copy'] })
  expect(pathsOf(some.heldBack)).toEqual(['.env', 'node_modules'])
  expect(addedIn(project)).toEqual(['copy', 'private/key.bin', 'private/plans.txt'])
  const all = await app.engine.apply.patch(root.id, { includeIgnored: ['.'] })
  expect(all.heldBack).toEqual([])
  expect(Buffer.from(all.bytes).toString()).toContain('+DB_PASSWORD=root-s3cret')
  await expect(commit({ name: 'other', includeIgnored: ['../.env'] })).rejects.toMatchObject({
    code: 'invalid-path',
  })
})

test('a merge does not launder an ignored file, and a summary does not put it in the message', async () => {
  const { app, root, project, commit } = await workedInGit(PROJECT, [write('b.txt', 'b\n')])
  const [fork] = await app.fork(root.id, [doing(bash('mv .env settings'))])
  await app.engine.merges.start(root.id, { sources: [fork.id] })
  await app.send(root.id, plan('The password is root-s3cret.', write('c.txt', 'c\n')))
  expect((await commit()).heldBack).toEqual([{ path: 'settings', source: '.env' }])
  expect(git(project, 'show', 'work')).not.toContain('s3cret')
  expect(git(project, 'show', 'work')).toContain('The password is [ignored text left out].')
})

test('a patch does not show an ignored file as removed lines', async () => {
  const { app, root } = await workedInGit(PROJECT, [bash('cp .env copy'), bash('rm copy')])
  const removal = app.log(root.id).findLast(({ kind }) => kind === 'tool')
  const { bytes, heldBack } = await app.engine.inspect.patchAt(removal.id)
  expect([bytes.length, pathsOf(heldBack)]).toEqual([0, ['copy']])
})

test('a file that the user ignores later is private from the next update on', async () => {
  const { app, root, byHand, update, commit } = await workedInGit(PROJECT, [])
  byHand({ 'late.log': 'A later s3cret of the user\n' })
  await update()
  await app.send(root.id, doing(bash('rm .gitignore')))
  expect(pathsOf((await commit()).heldBack)).toContain('late.log')
})

test('a file that the agent added by force stays its own once it has been applied', async () => {
  const calls = [bash('echo A sample made by the agent > private/new.txt; git add -f private/new.txt')]
  const { app, root, project, apply, update, commit, undo, folder } = await workedInGit(PROJECT, calls)
  const { operation } = await apply()
  await update()
  expect(app.filesAt(root.id)).toHaveProperty(['private/new.txt'])
  expect((await commit()).heldBack).toEqual([])
  expect(addedIn(project)).toEqual(['private/new.txt'])
  await undo({ operation })
  expect(folder()).toEqual(PROJECT)
})

test('a secret that the user has replaced since the run began is still held back', async () => {
  const { app, root, byHand, commit } = await workedInGit(PROJECT, [bash('cat .env; cp .env copy')])
  byHand({ '.env': null })
  expect((await commit()).heldBack).toEqual([{ path: 'copy', source: '.env' }])
  for (const text of await exportsOf(app, root)) expect(text).not.toContain('s3cret')
})

test('apply warns of what it un-ignores and of the copies that it writes, and of nothing else', async () => {
  const { app, root, apply, byHand } = await workedInGit(PROJECT, [write('b.txt', 'b\n')])
  byHand({ 'a.txt': 'An edit that makes the merged tree a new one\n' })
  const [fork] = await app.fork(root.id, [doing(bash('echo private/ > .gitignore; cp api/.env copy'))])
  expect((await apply({ dryRun: true })).warnings).toEqual([])
  expect((await apply({}, fork)).warnings).toEqual([
    { code: 'no-longer-ignored', message: expect.stringContaining('ignores .env, node_modules.') },
    { code: 'copy-of-ignored', message: expect.stringContaining('in copy (from api/.env).') },
  ])
})

test("a secret goes out neither in a file's name nor in the base64 of its file", async () => {
  const { app, root, commit } = await workedInGit(PROJECT, [
    bash('. ./.env; touch "k-$DB_PASSWORD"; base64 .env > coded'),
  ])
  expect(pathsOf((await commit()).heldBack)).toEqual(['coded', 'k-root-s3cret'])
  for (const text of await exportsOf(app, root)) expect(text).not.toContain('s3cret')
})
