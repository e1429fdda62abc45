import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { chunksOf } from '@anabranch/store/codec'
import { damageObject } from '@anabranch/store/testing'
import { git, gitRepository, seededRandom, tempFolder } from '@anabranch/testkit'
import { entryAt } from '@anabranch/trees'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { archiveOf, bytesOf, importArchive } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'
import { bash, doing, kindsOf, worked } from './apply.fixture.ts'

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

/** Noise and then zeros, which are quick to store. */
function writeLarge(file, megabytes, seed) {
  writeFileSync(file, seededRandom(seed).bytes(100_000))
  truncateSync(file, megabytes * 1e6)
}

const hashesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => !path.startsWith('.git') && statSync(join(folder, path)).isFile())
      .map((path) => [path, sha256(readFileSync(join(folder, path)))]),
  )

function copyOf(folder) {
  const copy = tempFolder()
  cpSync(folder, copy, { recursive: true })
  return copy
}

const entryIn = ({ kernel: { store } }, branch, path) =>
  entryAt(store.objects, store.steps.get(branch.head).tree, path)

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('large files that are made, moved and edited arrive by patch, git branch and apply, and go with the undo', {
    timeout: 240_000,
  }, async () => {
    const repository = gitRepository({ 'assets/small': 'small' })
    const project = repository.folder
    writeLarge(join(project, 'half'), 30, 1)
    writeLarge(join(project, 'assets/video'), 51, 2)
    repository.git('add', '.')
    repository.git('commit', '-m', 'Add large files')
    const [plain, patched] = [copyOf(project), copyOf(project)]
    const commands = ['cat half half > whole; rm half; mv assets media', 'echo end >> whole']
    for (const command of commands) execFileSync('sh', ['-c', command], { cwd: plain })
    const [before, expected] = [hashesIn(project), hashesIn(plain)]
    const { app, root, apply, commit, undo } = await worked(
      {},
      commands.map((command) => bash(command)),
      { project, runner },
    )

    git(
      patched,
      'apply',
      join(tempFolder({ patch: await bytesOf(app.engine.apply.patch(root.id)) }), 'patch'),
    )
    expect(hashesIn(patched)).toEqual(expected)
    expect((await commit()).state).toBe('done')
    git(plain, 'add', '-A')
    expect(repository.git('rev-parse', 'work^{tree}')).toBe(git(plain, 'write-tree'))
    expect((await apply()).state).toBe('done')
    expect(hashesIn(project)).toEqual(expected)
    await undo()
    expect(hashesIn(project)).toEqual(before)
  })

  test('apply, git branch and patch stop at what was left out, until the branch ignores it', async () => {
    vi.stubEnv('ANABRANCH_MAX_FILES', '300')
    onTestFinished(() => vi.unstubAllEnvs())
    const { folder: project } = gitRepository({ 'a.txt': 'old', 'src/moved': 'moved' })
    const command =
      'printf new > a.txt; mkdir venv; mv src/moved venv; (cd venv; touch $(seq 400)); echo built'
    const { app, root, apply, commit, folder } = await worked({}, [bash(command)], { project, runner })
    const told = JSON.stringify(app.model.requests.at(-1).toolResults)
    expect(told).toMatch(/built.*Add \/venv\/ to \.gitignore/)

    for (const attempt of [apply, commit])
      expect(kindsOf(await attempt({ prefer: 'branch' }))).toEqual({ venv: 'left-out' })
    await expect(app.engine.apply.patch(root.id)).rejects.toMatchObject({
      code: 'left-out',
      message: expect.stringContaining('venv'),
    })
    expect(folder()).toEqual({ 'a.txt': 'old', 'src/moved': 'moved' })
    const shown = await bytesOf(app.engine.inspect.patchAt(root.id, 'start', { readable: true }))
    expect(shown.toString()).toMatch(/\+new.*venv was written, and cannot be shown/s)
    const step = app.kernel.store.steps.get(root.head)
    expect(await app.engine.inspect.checkoutStep(step, tempFolder())).toMatchObject({ leftOut: ['venv'] })

    const [mended] = await app.fork(root.head, [doing(bash('mv venv/moved .; printf /venv/ > .gitignore'))])
    expect((await apply({}, mended)).state).toBe('done')
    expect(folder()).toEqual({ '.gitignore': '/venv/', 'a.txt': 'new', moved: 'moved' })
  })
})

test('a merge carries large files, and what was left out stays known through it and through an archive', async () => {
  const { app, root, apply } = await worked({ a: 'a' }, [])
  const commands = ['dd if=/dev/null of=large bs=1000000 seek=51', 'rm a; mkfifo a']
  const forks = await app.fork(
    root.head,
    commands.map((command) => doing(bash(command))),
  )
  const merge = await app.engine.merges.start(root.id, { sources: forks.map(({ id }) => id) })
  expect(merge.warnings).toMatchObject([{ kind: 'left-out', path: 'a' }])
  const merged = await app.send(root.id, doing(bash('echo $(wc -c < large) $(ls) > seen')))
  expect(Buffer.from(app.kernel.store.objects.read(entryIn(app, merged, 'seen').hash)).toString()).toMatch(
    /^51000000 large( seen)?\n$/,
  )
  expect(kindsOf(await apply())).toEqual({ a: 'left-out' })

  const there = await harness({})
  await importArchive(there, await archiveOf(app, root.run))
  expect(entryIn(there, merged, 'a').leftOut).toBe(true)
  expect(entryIn(there, merged, 'large')).toEqual(entryIn(app, merged, 'large'))
  expect((await there.engine.upkeep.verify()).ok).toBe(true)
})

test("a large file's chunks outlast a collection, are verified and repaired, and go with their run", async () => {
  const prepare = (project) => writeLarge(join(project, 'large'), 51, 3)
  const { app, root, project } = await worked({}, [], { prepare })
  const { engine } = app
  const { hash } = entryIn(app, root, 'large')
  await engine.upkeep.collect()
  expect(sha256(await bytesOf({ bytes: engine.inspect.objectBytes(hash) }))).toBe(hashesIn(project).large)

  const [chunk] = chunksOf(engine.kernel.store.objects.readPrepared(hash))
  damageObject(app.home, chunk)
  const { damage } = await engine.upkeep.verify()
  expect(damage.find(({ object }) => object === chunk).steps).not.toEqual([])
  expect((await engine.upkeep.verify({ repair: true })).ok).toBe(true)

  await engine.upkeep.deleteRun(root.run)
  await engine.upkeep.collect()
  expect([hash, chunk].filter(engine.kernel.store.objects.has)).toEqual([])
})

test.each([
  ['stays large', 51e6],
  ['is no longer large without it', 50e6 + 1],
])('an archive leaves out a key that lies across two chunks of a file that %s', async (_, size) => {
  const apiKey = 'local-secret-123456'
  const content = Buffer.alloc(size)
  content.write(apiKey, 2 ** 20 - 5)
  const { app, root } = await worked({ large: content }, [], { apiKey })
  const there = await harness({})
  await importArchive(there, await archiveOf(app, root.run))
  const { hash } = entryIn(there, there.branch(root.id), 'large')
  const bytes = Buffer.from(there.engine.kernel.store.objects.read(hash))
  expect([bytes.includes(apiKey), bytes.indexOf('[key removed]')]).toEqual([false, 2 ** 20 - 5])
})
