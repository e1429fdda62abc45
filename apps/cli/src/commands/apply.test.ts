import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { call, gitRepository, readFiles, scripted, tempFolder, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const running = (command) => scripted({ Work: [call('bash', { command }), 'Worked.'] }, () => 'Reconciled.')

/** Makes a process send itself SIGKILL just after it has put this file in place. */
function killedAfterWriting(file) {
  const preload = `
    const fs = require('node:fs')
    const { renameSync } = fs
    fs.renameSync = (from, to) => {
      renameSync(from, to)
      if (to === ${JSON.stringify(file)}) process.kill(process.pid, 'SIGKILL')
    }`
  return { NODE_OPTIONS: `--require ${join(tempFolder({ 'kill.cjs': preload }), 'kill.cjs')}` }
}

test('apply previews, stops at a conflict with status 3, and offers a git branch, a patch and an update', async () => {
  const repository = gitRepository({ 'a.txt': 'one\n' })
  const project = repository.folder
  const cli = await commandLine({ project, respond: running('echo agent > a.txt; echo new > b.txt') })
  await cli.serve()
  const { id } = (await cli.json(['run', 'Work', '--yes'])).value
  const folder = () => readFiles(project, { skip: ['.git'] })
  expect((await cli.run(['apply', id, '--dry-run'])).stdout).toMatch(
    /would change 2 files.*\n +edited +a\.txt/,
  )

  writeFiles(project, { 'a.txt': 'mine\n' })
  expect(await cli.run(['apply', id])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('conflict  a.txt'),
  })
  expect(await cli.json(['update', id])).toMatchObject({
    status: 3,
    value: { conflicts: [{ path: 'a.txt' }] },
  })
  expect(folder()).toEqual({ 'a.txt': 'mine\n' })

  const patch = join(tempFolder(), 'work.patch')
  const made = await cli.run(['apply', id, '--git-branch', 'fix', '--message', 'Fix it'])
  expect(made).toMatchObject({ status: 0, stdout: expect.stringContaining('git push -u origin fix') })
  await cli.run(['apply', id, '--patch', patch])
  repository.git('apply', '--cached', patch)
  expect(repository.git('write-tree')).toBe(repository.git('rev-parse', 'fix^{tree}'))

  expect((await cli.run(['update', id, '--reconcile'])).stdout).toContain('Reconciled.')
  expect((await cli.json(['apply', id])).value.state).toBe('done')
  expect(folder()).toEqual({ 'a.txt': 'mine\n', 'b.txt': 'new\n' })
  await cli.run(['undo'])
  expect(folder()).toEqual({ 'a.txt': 'mine\n' })
})

test('an apply is taken back from a subfolder, and from elsewhere in the way that it says', async () => {
  const files = { 'src/a.txt': 'one\n' }
  const cli = await commandLine({ files, respond: running("echo new > 'two\nlines'") })
  await cli.serve()
  const { id } = (await cli.json(['run', 'Work', '--yes'])).value
  expect((await cli.run(['apply', id])).stdout).toMatch(/added +two\\nlines +\+1 -0\n.*`anabranch undo`/)
  await cli.run(['undo'], { cwd: join(cli.project, 'src') })
  expect(readFiles(cli.project)).toEqual(files)

  const elsewhere = { cwd: tempFolder() }
  const [, advice] = /`anabranch (undo.*)`/.exec((await cli.run(['apply', id], elsewhere)).stdout)
  await cli.run(advice.split(' '), elsewhere)
  expect(readFiles(cli.project)).toEqual(files)
})

test('an apply that is killed half-way is taken back, but for what was edited since', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `f${1000 + index}`)
  const files = { gone: 'gone\n', ...Object.fromEntries(names.map((name) => [name, 'old\n'])) }
  const cli = await commandLine({
    files,
    respond: running('rm gone; for f in f*; do echo new > $f; done; mkdir a; echo x > a/x'),
  })
  const server = await cli.serve(undefined, { env: killedAfterWriting(join(cli.project, names[10])) })
  const { id } = (await cli.json(['run', 'Work', '--yes'])).value
  expect((await cli.run(['apply', id])).status).toBe(1)
  await server.ended
  const halfWay = readFiles(cli.project)
  expect([halfWay.gone, halfWay[names[10]], halfWay[names[39]]]).toEqual([undefined, 'new\n', 'old\n'])

  const mine = { [names[10]]: 'new, and mine\n', [names[39]]: 'old, and mine\n' }
  writeFiles(cli.project, mine)
  await cli.serve()
  expect(readFiles(cli.project)).toEqual({ ...files, ...mine })
  expect([existsSync(join(cli.project, 'a')), readdirSync(join(cli.home, 'applying'))]).toEqual([false, []])

  const { value } = await cli.json(['apply', id, '--prefer', 'folder'])
  expect(value.warnings).toMatchObject([
    { code: 'interrupted-apply', message: expect.stringContaining(names[10]) },
  ])
  expect(readFiles(cli.project)).toEqual({
    ...Object.fromEntries(names.map((name) => [name, 'new\n'])),
    'a/x': 'x\n',
    ...mine,
  })
})

test('a commit, a patch and an export name the ignored file that they hold back, and take it when told', async () => {
  const repository = gitRepository({ 'api/.gitignore': '.env\n', 'api/.env': 'TOKEN=s3cret-one\n' })
  const cli = await commandLine({
    project: repository.folder,
    respond: running('cat api/.env; git rm -r api'),
  })
  await cli.serve()
  const { id } = (await cli.json(['run', 'Work', '--yes'])).value
  const out = tempFolder()
  const ways = {
    commit: (name) => [['apply', id, '--git-branch', name], () => repository.git('show', name)],
    patch: (name) => [['apply', id, '--patch', join(out, name)], () => readFiles(out)[name]],
    markdown: (name) => [['export', id, join(out, `${name}.md`)], () => readFiles(out)[`${name}.md`]],
    diff: () => [['diff', id], (stdout) => stdout],
  }
  for (const [name, way] of Object.entries(ways)) {
    const [plain, plainResult] = way(name)
    const held = await cli.run(plain)
    expect(held.stdout + held.stderr).toMatch(/held back +api\/\.env +ignored by the project/)
    expect(plainResult(held.stdout)).not.toContain('s3cret')
    const [told, toldResult] = way(`${name}-whole`)
    const { value } = await cli.json([...told, '--include-ignored', 'other', '--include-ignored', 'api/.env'])
    expect(value.heldBack).toEqual([])
    expect(toldResult(value.patch)).toContain('s3cret-one')
  }
  expect((await cli.run(['apply', id, '--include-ignored', '.'])).status).toBe(2)
})

test("the agent's commits are shown and pushed, some hunks are applied, and a script makes a git branch", async () => {
  const repository = gitRepository({ 'a.txt': Array.from({ length: 20 }, (_, at) => `${at + 1}\n`).join('') })
  const remote = tempFolder()
  repository.git('clone', '-q', '--bare', '.', remote)
  repository.git('remote', 'add', 'origin', remote)
  repository.git('fetch', '-q')
  const work = "(echo top; cat a.txt; echo end) > b; mv b a.txt; git commit -qam 'Frame it'"
  const cli = await commandLine({ project: repository.folder, respond: running(work) })
  await cli.serve()
  const { id } = (await cli.json(['run', 'Work', '--yes'])).value
  expect((await cli.run(['apply', id, '--push'])).status).toBe(2)
  const pushed = await cli.run(['apply', id, '--git-branch', 'fix', '--commits', '--push'])
  expect(pushed.stderr).toContain(`* Frame it\n\nPush: fix to origin (${remote})`)
  expect(pushed.stdout).toContain('Pushed fix to origin')
  expect(repository.git('log', '--format=%s', 'origin/fix')).toBe('Frame it\nStart')
  expect((await cli.run(['update', id, '--from', 'fix'])).stdout).toContain('already has all that is in fix')

  expect((await cli.run(['apply', id, '--dry-run', '--hunks'])).stdout).toMatch(/a\.txt:2 .*\+end/s)
  await cli.run(['apply', id, '--only', 'a.txt:2'])
  expect(readFiles(cli.project, { skip: ['.git'] })['a.txt']).toMatch(/^1\n.*20\nend\n$/s)

  repository.git('checkout', '.')
  const script =
    "const h = await agent('Work', { fork: true }); await h.gitBranch('scripted', { commits: true })"
  await cli.run(['script', join(tempFolder({ 's.mjs': script }), 's.mjs'), '--yes'])
  expect(repository.git('log', '--format=%s', 'scripted')).toBe('Frame it\nStart')
})
