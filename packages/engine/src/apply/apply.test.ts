import { chmodSync, existsSync, readdirSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { viewBranches } from '@anabranch/graph'
import { readFiles, tempFolder } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { RUNNERS } from '../runners.fixture.ts'
import { bash, doing, kindsOf, numbered, worked, write } from './apply.fixture.ts'
import { keepSnapshot } from './folder-branch.ts'

const lines = (edits = {}) => numbered(20, edits)
const FILES = { 'a.txt': lines(), 'b.txt': lines() }

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('hand edits and added files survive an apply and its undo, or a conflict stops it', async () => {
    const calls = [bash(`sed 's/^line 2$/agent/' a.txt > t && mv t a.txt && rm b.txt && echo new > new.txt`)]
    const { apply, undo, redo, byHand, folder } = await worked(FILES, calls, { runner })
    byHand({ 'a.txt': lines({ 10: 'before' }), 'mine.txt': 'mine' })
    expect((await apply()).state).toBe('done')
    expect(folder()).toEqual({
      'a.txt': lines({ 2: 'agent', 10: 'before' }),
      'mine.txt': 'mine',
      'new.txt': 'new\n',
    })

    byHand({ 'a.txt': lines({ 2: 'agent', 10: 'before', 18: 'after' }), 'later.txt': 'later' })
    await undo()
    const mine = { 'mine.txt': 'mine', 'later.txt': 'later' }
    expect(folder()).toEqual({ 'a.txt': lines({ 10: 'before', 18: 'after' }), 'b.txt': lines(), ...mine })

    await redo()
    byHand({ 'new.txt': 'made it mine\n' })
    const before = folder()
    expect(before['a.txt']).toBe(lines({ 2: 'agent', 10: 'before', 18: 'after' }))
    await expect(undo()).rejects.toMatchObject({
      code: 'folder-conflict',
      message: expect.stringContaining('new.txt'),
    })
    expect(folder()).toEqual(before)
  })

  test('an update brings tracked and ignored files, and its undo takes both back', async () => {
    const files = { ...FILES, '.gitignore': '.env\n', '.env': 'KEY=old\n' }
    const { app, root, update, undo, byHand } = await worked(files, [bash('echo work > work.txt')], {
      runner,
    })
    const seen = async () => {
      const [fork] = await app.fork(root.id, [doing(bash('cat .env work.txt b.txt > seen'))], {
        origin: 'script',
      })
      return app.filesAt(fork.id).seen
    }
    byHand({ '.env': 'KEY=new\n', 'b.txt': 'by hand\n' })
    await update()
    const [operation] = app.kernel.store.operations.stack({ run: root.run }, false)
    expect(await seen()).toBe('KEY=new\nwork\nby hand\n')
    await undo({ operation: operation.id })
    expect(await seen()).toBe(`KEY=old\nwork\n${lines()}`)
  })
})

test('a dry run and a conflict write nothing, and a preferred side settles only the conflict', async () => {
  const calls = [write('a.txt', lines({ 2: 'agent', 9: 'clean' })), write('new.txt', 'new')]
  const { app, root, apply, byHand, folder, undo } = await worked(FILES, calls)
  const preview = await apply({ dryRun: true })
  expect(preview).toMatchObject({ state: 'preview', counts: { files: 2 } })
  expect(app.kernel.store.branches.ofRun(root.run)).toHaveLength(1)
  expect((await apply({ dryRun: true, linesOf: 'new.txt' })).files).toMatchObject([
    { hunks: [{ newLines: 1 }] },
  ])

  const edited = { ...FILES, 'a.txt': lines({ 2: 'mine', 16: 'also mine' }) }
  byHand(edited)
  await expect(apply({ expect: preview.outcome })).rejects.toMatchObject({ code: 'outcome-changed' })
  expect((await apply()).conflicts).toMatchObject([
    { path: 'a.txt', hunks: [{ folder: 'mine\n', branch: 'agent\n' }] },
  ])
  expect(folder()).toEqual(edited)

  await apply({ prefer: 'branch' })
  expect(folder()['a.txt']).toBe(lines({ 2: 'agent', 9: 'clean', 16: 'also mine' }))
  await undo()
  expect(folder()).toEqual(edited)
})

test('a second apply starts from the first, and one after an undo brings everything again', async () => {
  const { app, root, apply, byHand, folder, undo } = await worked(FILES, [
    write('a.txt', lines({ 2: 'one' })),
  ])
  await apply()
  expect((await apply()).state).toBe('up-to-date')
  expect(app.kernel.store.spend.used(root.run, null).steps).toBe(app.log(root.id).length)
  await app.send(root.id, 'Just talk.')
  expect((await apply()).state).toBe('up-to-date')
  await undo()
  expect(folder()).toEqual(FILES)
  expect(app.engine.apply.applied({ id: root.run })).toEqual([])
  expect((await apply()).state).toBe('done')

  byHand({ 'a.txt': lines({ 2: 'one, reworded' }) })
  await app.send(root.id, doing(write('a.txt', lines({ 2: 'one', 12: 'two' }))))
  await apply()
  expect(folder()['a.txt']).toBe(lines({ 2: 'one, reworded', 12: 'two' }))
})

test('work that was taken back by hand stays out, is named, and comes back on request', async () => {
  const { apply, byHand, folder } = await worked(FILES, [write('a.txt', 'agent')])
  await apply()
  byHand(FILES)
  expect(await apply()).toMatchObject({ state: 'up-to-date', takenBack: ['a.txt'] })
  await apply({ again: true })
  expect(folder()['a.txt']).toBe('agent')
})

test('applies made at once all land, and an earlier one can be undone and applied again alone', async () => {
  const { app, root, apply, folder, undo } = await worked(FILES, [])
  const forks = await app.fork(
    root.id,
    [2, 10, 18].map((line) => doing(write('a.txt', lines({ [line]: 'fork' })))),
  )
  const [first] = await Promise.all(forks.map((fork) => apply({}, fork)))
  expect(folder()['a.txt']).toBe(lines({ 2: 'fork', 10: 'fork', 18: 'fork' }))
  await undo({ operation: first.operation })
  expect(folder()['a.txt']).toBe(lines({ 10: 'fork', 18: 'fork' }))
  await app.send(forks[1].id, doing(write('a.txt', lines({ 10: 'changed again' }))))
  await apply({}, forks[1])
  await apply({}, forks[0])
  expect(folder()['a.txt']).toBe(lines({ 2: 'fork', 10: 'changed again', 18: 'fork' }))

  const [next] = await app.fork(root.id, ['Talk.'])
  expect(viewBranches(app.kernel, root.run).map(({ number }) => number)).toEqual([
    '1',
    '1.1',
    '1.2',
    '1.3',
    '1.4',
  ])
  expect(app.kernel.store.branches.ofRun(root.run).at(-2).id).toBe(next.id)
})

test('modes, symlinks, bytes and files against directories are exact, both ways', async () => {
  const files = {
    'run.sh': 'echo\n',
    secret: 'one\n',
    private: 'gone\n',
    'crlf.txt': 'a\r\nb\r\n',
    'was-file': 'file',
    'was-dir/deep/x': 'x',
    'to-link/y': 'y',
    link: { symlink: 'run.sh' },
  }
  const script = `chmod +x run.sh; echo two > secret; rm private; printf 'a\\r\\nc\\r\\n' > crlf.txt; printf '\\377\\0' > 'é b\nc'
    rm -r was-file was-dir to-link link; mkdir was-file; echo in > was-file/in; echo file > was-dir; ln -s was-file to-link; echo plain > link`
  const prepare = (project) => ['secret', 'private'].map((name) => chmodSync(join(project, name), 0o600))
  const { apply, undo, folder, project } = await worked(files, [bash(script)], { prepare })
  const modeOf = (name) => statSync(join(project, name)).mode & 0o777
  await apply()
  expect(folder()).toEqual({
    'run.sh': { content: 'echo\n', executable: true },
    secret: 'two\n',
    'crlf.txt': 'a\r\nc\r\n',
    'é b\nc': Buffer.from([255, 0]),
    'was-file/in': 'in\n',
    'was-dir': 'file\n',
    'to-link': { symlink: 'was-file' },
    link: 'plain\n',
  })
  expect(modeOf('secret')).toBe(0o600)
  await undo()
  expect(folder()).toEqual(files)
  expect([modeOf('secret'), modeOf('private')]).toEqual([0o600, 0o600])
})

test('nothing is written over what no tree shows, through a symlink or into a git folder', async () => {
  const outside = tempFolder({ kept: 'kept' })
  const calls = [
    ...['local.cfg', 'out/x', 'linked/x', 'cache', 'huge', 'grown', 'fine.txt'].map((path) =>
      write(path, 'agent'),
    ),
    bash('mkdir .GIT && echo agent > .GIT/config'),
  ]
  const { apply, byHand, project } = await worked({ grown: 'small' }, calls)
  byHand({
    '.gitignore': 'local.cfg\nout\ncache\n',
    'local.cfg': 'mine',
    out: { symlink: outside },
    linked: { symlink: outside },
    'cache/entry': 'mine',
    huge: '',
  })
  for (const name of ['huge', 'grown']) truncateSync(join(project, name), 5e9)
  const names = readdirSync(project)
  expect(kindsOf(await apply())).toEqual({
    '.GIT/config': 'protected',
    'local.cfg': 'in-the-way',
    'out/x': 'in-the-way',
    linked: 'file-directory',
    cache: 'in-the-way',
    huge: 'too-large',
    grown: 'too-large',
  })
  expect((await apply({ prefer: 'branch' })).state).toBe('conflict')
  expect(readdirSync(project)).toEqual(names)
  expect(readFiles(outside)).toEqual({ kept: 'kept' })
})

test('an ignored file that is just what the branch adds stops nothing, and outlives the undo', async () => {
  const { apply, undo, byHand, folder } = await worked({}, [
    write('built.js', 'same'),
    write('new.txt', 'new'),
  ])
  const mine = { '.gitignore': 'built.js\n', 'built.js': 'same' }
  byHand(mine)
  expect(await apply()).toMatchObject({ state: 'done', files: [{ path: 'new.txt' }] })
  await undo()
  expect(folder()).toEqual(mine)
})

test('removing a directory leaves the ignored files in it', async () => {
  const files = { '.gitignore': '*.log\n', 'old/a': 'a', 'old/run.log': 'log', 'empty/soon/b': 'b' }
  const { apply, folder, project } = await worked(files, [bash('rm -r old empty')])
  await apply()
  expect(folder()).toEqual({ '.gitignore': '*.log\n', 'old/run.log': 'log' })
  expect(existsSync(join(project, 'empty'))).toBe(false)
})

test('a run without a folder says so, and still has a patch', async () => {
  const { app, root } = await worked(undefined, [write('a.txt', 'text\n')])
  await expect(app.engine.apply.apply(root.id)).rejects.toMatchObject({
    code: 'no-folder',
    hint: expect.stringMatching(/checkout.*--patch/),
  })
  expect(Buffer.from((await app.engine.apply.patch(root.id)).bytes).toString()).toContain('+text')
})

test('a snapshot of the folder is not kept for a run that was deleted while it was taken', async () => {
  const { app, root } = await worked(FILES, [write('new.txt', 'new')])
  const run = app.kernel.store.runs.find(root.run)
  await app.engine.upkeep.deleteRun(run.id)
  expect(() => keepSnapshot(app.kernel, run, run.start.tree)).toThrow(
    expect.objectContaining({ code: 'unknown-run' }),
  )
})
