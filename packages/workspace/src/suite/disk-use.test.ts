import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { linkSync, truncateSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { gitRepository, seededRandom, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { namesIn } from '../disk/entries.ts'
import { begin, openSite, runners } from './project.fixture.ts'

const MB = 1_000_000
const diskOf = ({ home }) =>
  1024 * Number.parseInt(execFileSync('du', ['-sk', `${home}/files`], { encoding: 'utf8' }), 10)
const many = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/p${at % 70}/${at}`, `${at}\n`]))
const LOOK = `{ find . -type l; find deps -type d; find . -type f -exec grep -H '' {} +; } | LC_ALL=C sort`

/** A file is known to be unchanged only once it is a clock tick old. */
const settle = () => sleep(50)

describe.each(runners.main)('with the %s runner', (runner) => {
  test('a second run and an update take the disk of what changed, and the last run to go frees the rest', async () => {
    const site = await openSite(runner)
    const folder = tempFolder({
      '.gitignore': 'deps\n',
      big: randomBytes(MB),
      ...many('deps', 210),
      ...many('src', 70),
    })
    await settle()
    const first = await site.begin(folder)
    await first.sh('true')
    await site.reopen()
    const before = diskOf(site)
    writeFiles(folder, { 'src/p0/0': 'edited ', 'deps/p1/1': 'patched' })
    const second = await site.begin(folder)
    second.files = await site.workspace.refreshIgnored(second.scope, second.files)
    await site.workspace.remove(first.scope.run)
    await site.workspace.collect(second.scope.run, [second.files.layers])
    expect(await second.sh('cat src/p0/0 deps/p1/1 deps/p2/2')).toBe('edited patched2')
    await site.reopen()
    expect(diskOf(site) - before).toBeLessThan(0.25 * MB)
    await site.workspace.remove(second.scope.run)
    expect(namesIn(`${site.home}/files/shared`)).toEqual([])
  })

  test("runs share git's objects, keep those that are pruned, and free them with the last run that had them", async () => {
    const site = await openSite(runner)
    const repository = gitRepository({ a: 'first' })
    const shared = () => namesIn(`${site.home}/files/shared`).filter((name) => name.startsWith('objects-'))
    const begin = () => settle().then(() => site.begin(repository.folder))
    const [early, updated] = [await begin(), await begin()]
    expect(shared()).toHaveLength(1)

    const pruned = repository.commit({ a: 'second' })
    const late = await begin()
    const update = async () =>
      (updated.files = await site.workspace.refreshIgnored(updated.scope, updated.files))
    await update()
    repository.git('reset', '--quiet', '--hard', 'HEAD~')
    repository.git('reflog', 'expire', '--expire=now', '--all')
    repository.git('gc', '--quiet', '--prune=now')
    await update()
    for (const branch of [updated, late]) {
      await site.workspace.collect(branch.scope.run, [branch.files.layers ?? ''])
      expect(await branch.sh(`git show ${pruned}:a`)).toBe('second')
      await site.workspace.remove(branch.scope.run)
    }
    expect(shared()).toHaveLength(1)
    expect((await early.run(`git cat-file -e ${pruned}`)).exitCode).toBe(1)
    expect(await early.sh('git show HEAD:a')).toBe('first')
  })

  test('each of many runs on a changing project shows the project as it was', async () => {
    const { pick } = seededRandom(22)
    const site = await openSite(runner)
    const folder = tempFolder({ '.gitignore': 'deps\n', ...many('deps', 210), 'a/b/c': 'c\n', 'a/d': 'd\n' })
    const sh = (command) => execFileSync('sh', ['-c', command], { cwd: folder, encoding: 'utf8' }).trimEnd()
    const runs = []
    for (let round = 0; round < 10; round++) {
      await settle()
      const branch = await site.begin(folder)
      const seen = sh(LOOK)
      const listed = sh('find deps -type f').split('\n')
      expect((await branch.view().glob('**', 'deps')).sort()).toEqual(listed.sort())
      expect(await branch.fork().sh(LOOK, { discard: true })).toBe(seen)
      runs.push({ branch, seen })
      for (const path of [
        pick(['a', 'a/b', 'a/b/c', 'a/d']),
        pick(['deps/p1', 'deps/p1/1', 'deps/p2/2/x']),
      ]) {
        const clear = `rm -rf ${path}; rm -f $(dirname ${path}) $(dirname $(dirname ${path})); mkdir -p $(dirname ${path});`
        const change = pick(['', `echo ${round} > ${path}`, `mkdir ${path}; echo ${round} > ${path}/new`])
        sh(`exec 2>/dev/null; ${clear} ${change}`)
      }
      writeFiles(folder, { '.gitignore': `deps\n${pick(['', '', 'a\n', 'c\n'])}` })
    }
    for (const { branch, seen } of runs.slice(0, 3)) expect(await branch.sh(LOOK)).toBe(seen)
  })

  test('a file that was changed and changed back is newer than what was built meanwhile', async () => {
    const site = await openSite(runner)
    const folder = tempFolder({ '.gitignore': 'built', source: 'first' })
    await (await site.begin(folder)).sh('true')
    for (const files of [{ source: 'second' }, { built: '' }, { source: 'first' }]) {
      await settle()
      writeFiles(folder, files)
    }
    await (await site.begin(folder)).sh('test source -nt built')
  })

  test('holes and hard links take no more room in a copy', async () => {
    const folder = tempFolder({
      '.gitignore': 'out\n',
      'out/image': 'x',
      image: 'x',
      'out/0': randomBytes(MB / 2),
    })
    for (const path of ['out/image', 'image']) truncateSync(`${folder}/${path}`, 20 * MB)
    for (let at = 1; at < 20; at++) linkSync(`${folder}/out/0`, `${folder}/out/${at}`)
    const branch = await begin(runner, folder)
    await branch.sh(`dd if=/dev/null of=out/new bs=1 seek=${20 * MB} 2>/dev/null`)
    expect(await branch.fork().sh('cat image out/* | wc -c')).toMatch(`${70 * MB}`)
    expect(diskOf(branch.site)).toBeLessThan(3 * MB)
  })

  test('a collection frees the versions of a tracked file, and each step keeps its content, mode and time', async () => {
    const branch = await begin(runner, { 'd/big': randomBytes(MB), '.gitignore': 'log\n' })
    const { site, scope } = branch
    const look = 'cksum d/big; ls -l d/big | cut -c1-10; find d/big -newer log'
    const steps = []
    for (const change of ['touch d/big', 'echo >> d/big', 'touch -t 200001010000 d/big', 'chmod +x d/big']) {
      const seen = await branch.sh(`touch -t 200101010000 log; ${change}; ${look}`)
      steps.push({ seen, files: branch.files })
    }
    for (const _ of [1, 2]) {
      await site.reopen()
      await site.workspace.collect(
        scope.run,
        steps.map(({ files }) => files.layers),
      )
      expect(diskOf(site)).toBeLessThan(1.5 * MB)
      // The directory runner keeps no times of tracked files.
      const lines = (text) => text.split('\n').slice(0, runner === 'overlay' ? 3 : 2)
      for (const { seen, files } of steps)
        expect(lines(await branch.fork(files).sh(look))).toEqual(lines(seen))
    }
  })

  test('once old steps are not kept, what later steps replaced is freed', async () => {
    const branch = await begin(runner, { '.gitignore': 'out\n' })
    await branch.sh('mkdir out; echo kept > out/early')
    for (const _ of [1, 2, 3]) await branch.sh(`head -c ${MB} /dev/urandom > out/bundle`)
    const seen = await branch.sh('cksum out/*')
    await branch.site.reopen()
    await branch.site.workspace.collect(branch.scope.run, [branch.files.layers])
    expect(diskOf(branch.site)).toBeLessThan(1.5 * MB)
    expect(await branch.sh('cksum out/*')).toBe(seen)
  })

  test('what an abandoned command wrote is freed at once', async () => {
    const branch = await begin(runner, { '.gitignore': 'out\n' })
    await branch.sh(`for file in out tracked $TMPDIR/a; do head -c ${MB} /dev/urandom > $file; done`)
    await branch.release()
    await branch.site.workspace.abandon(branch.scope)
    expect(diskOf(branch.site)).toBeLessThan(0.5 * MB)
  })
})

test.runIf(runners.all.includes('overlay'))(
  "a run's files are written before its first command",
  async () => {
    const site = await openSite('overlay')
    const { scope } = await site.begin(tempFolder(many('src', 210)), { prepare: true })
    await until(() => namesIn(`${site.home}/files/runs/${scope.run}/stacks`).includes('start'))
  },
)
