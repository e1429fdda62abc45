import {
  appendFileSync,
  existsSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { gitRepository, readFiles, seededRandom, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, isLocal, openSite, runners } from './project.fixture.ts'

const FILES = {
  '.gitignore': 'node_modules\n.env\n',
  '.env': 'A=1\n',
  'node_modules/dep/index.js': 'v1',
  'node_modules/old/index.js': '',
}

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test("a branch's writes to ignored files are its own, and its forks inherit them", async () => {
    const parent = await begin(runner, FILES)
    const sibling = parent.fork()
    await parent.sh('printf v2 > node_modules/dep/index.js; echo B=2 >> .env; rm -r node_modules/old')
    const child = parent.fork()
    const look = 'cat .env node_modules/dep/index.js; ls node_modules'
    expect(await child.sh(`${look}; rm -r node_modules; mkdir -p node_modules/new`)).toBe('A=1\nB=2\nv2dep')
    await child.release()
    expect(await sibling.sh(look)).toBe('A=1\nv1dep\nold')
    await parent.site.reopen()
    expect(await parent.sh(look)).toBe('A=1\nB=2\nv2dep')
    expect(await child.fork().sh('ls node_modules')).toBe('new')
    await expect(child.read('node_modules/dep/index.js')).rejects.toMatchObject({ code: 'no-such-file' })
    expect(readFiles(parent.project)).toEqual(FILES)
    expect(Object.keys(parent.tracked())).toEqual(['.gitignore'])
  })

  test('file tools read and write ignored files, before any command and after', async () => {
    const branch = await begin(runner, FILES)
    const start = branch.files
    expect(await branch.read('.env')).toBe('A=1\n')
    await branch.write('.env', 'A=2\n')
    expect(await branch.sh('cat .env; ln -s ../.gitignore node_modules/link')).toBe('A=2')
    await branch.write('node_modules/dep/new.js', 'new')
    expect(await branch.fork().sh('cat node_modules/dep/*')).toBe('v1new')
    expect((await branch.view().read('node_modules/link')).path).toBe('.gitignore')
    expect(branch.files.tree).toBe(start.tree)
    expect(await branch.fork(start).read('.env')).toBe('A=1\n')
    expect(readFiles(branch.project)).toEqual(FILES)
  })

  test('an edit is newer than what was built before it, even when it restores an old file', async () => {
    const branch = await begin(runner, { '.gitignore': 'built', source: 'first' })
    const sibling = branch.fork()
    await sibling.sh('touch -t 200001010000 source')
    await branch.sh('echo second > source; touch -t 200101010000 built')
    await sibling.release()
    const fork = branch.fork()
    await fork.write('source', 'first')
    await fork.sh('test source -nt built')
  })

  test("the user's later edits stay out until the ignored files are refreshed", async () => {
    const branch = await begin(runner, { ...FILES, a: 'old\n' })
    await branch.sh('true')
    for (const path of ['.env', 'a']) appendFileSync(`${branch.project}/${path}`, 'edit\n')
    writeFiles(branch.project, { 'node_modules/added/index.js': '' })
    const before = branch.fork()
    expect(await before.sh('cat a .env; ls node_modules')).toBe('old\nA=1\ndep\nold')
    branch.files = await branch.site.workspace.refreshIgnored(branch.scope, branch.files)
    expect(await branch.sh('cat a .env; ls node_modules')).toBe('old\nA=1\nedit\nadded\ndep\nold')
    expect(await before.sh('cat .env')).toBe('A=1')
  })

  test("layers that are gone are a notice, and the branch goes on from the project's", async () => {
    const branch = await begin(runner, FILES)
    await branch.sh('echo B=2 > .env; echo tracked > a')
    await branch.release()
    await branch.site.workspace.collect(branch.scope.run, [])
    expect(await branch.run('cat a .env')).toMatchObject({
      output: 'tracked\nA=1\n',
      notices: [{ code: 'missing-layer' }],
    })
    expect((await branch.run('true')).notices).toEqual([])
  })

  test('collecting keeps what a live step needs, and removing a run leaves nothing', async () => {
    const parent = await begin(runner, FILES)
    const { workspace, home } = parent.site
    await parent.sh('echo parent >> .env')
    const child = parent.fork()
    await child.sh('echo child >> .env')
    await Promise.all([parent.release(), child.release()])
    await workspace.collect(child.scope.run, [child.files.layers])
    expect(await child.sh('cat .env')).toBe('A=1\nparent\nchild')
    await workspace.remove(child.scope.run)
    expect(readdirSync(`${home}/files/runs`)).toEqual([])
  })

  test.runIf(isLocal(runner))(
    'a store that was restored without its files on disk gives notices, and an update mends it',
    async () => {
      const branch = await begin(runner, FILES)
      const early = branch.fork()
      const { site, scope } = branch
      await branch.sh('echo > .env; echo tracked > a')
      expect(await site.workspace.treesInUse(scope.run)).toContain(early.files.tree)
      await site.workspace.close()
      rmSync(`${site.home}/files`, { recursive: true })
      await site.reopen()
      expect(await branch.run('cat a')).toMatchObject({
        output: 'tracked\n',
        notices: [{ code: 'missing-layer' }],
      })
      expect((await early.run('true')).notices).toMatchObject([{ code: 'no-ignored-files' }])
      branch.files = await site.workspace.refreshIgnored(scope, branch.files)
      expect(await branch.sh('cat .env')).toBe('A=1')
    },
  )

  test('a run outlives its project', async () => {
    const folder = `${tempFolder({ 'app/a': 'a', 'app/.gitignore': '.env', 'app/.env': 'A=1' })}/app`
    const branch = await begin(runner, folder)
    rmSync(folder, { recursive: true })
    expect(await branch.run('cat a .env')).toMatchObject({ output: 'aA=1', notices: [] })
    expect(existsSync(folder)).toBe(false)
  })

  test('the first step shows the same ignored files before any command, after one, and after a collection', async () => {
    const branch = await begin(runner, FILES)
    const start = branch.files
    const look = async () => [await branch.fork(start).read('.env'), await branch.fork(start).sh('cat .env')]
    appendFileSync(`${branch.project}/.env`, 'before a command\n')
    expect(await look()).toEqual(['A=1\n', 'A=1'])
    await branch.sh('echo > node_modules/built')
    appendFileSync(`${branch.project}/.env`, 'after it\n')
    await branch.site.reopen()
    await branch.site.workspace.collect(branch.scope.run, [branch.files.layers])
    expect(await look()).toEqual(['A=1\n', 'A=1'])
  })

  test('writing in place to a large file or a dependency reaches the next run, and no earlier step', async () => {
    const folder = tempFolder({ ...FILES, '.gitignore': 'node_modules\n.env\ndev.db\n', 'dev.db': 'old' })
    truncateSync(`${folder}/dev.db`, 101_000_000)
    const look = 'head -c 3 dev.db; cat node_modules/dep/index.js'
    const branch = await begin(runner, folder)
    expect(await branch.sh(look)).toBe('oldv1')
    for (const path of ['dev.db', 'node_modules/dep/index.js'])
      writeFileSync(`${folder}/${path}`, 'new', { flag: 'r+' })
    await branch.site.reopen()
    expect(await (await branch.site.begin(folder)).sh(look)).toBe('newnew')
    expect(await branch.fork().sh(look)).toBe('oldv1')
  })

  test('runs share their copies of unchanged ignored files, and outlive each other', async () => {
    const site = await openSite(runner)
    const folder = tempFolder(FILES)
    await until(() => Date.now() > statSync(`${folder}/node_modules/old/index.js`).ctimeMs + 50)
    const [first, second] = [await site.begin(folder), await site.begin(folder)]
    const copyOf = ({ scope }) => `${site.home}/files/runs/${scope.run}/origins/start/ignored/files/.env`
    expect(statSync(copyOf(second)).ino).toBe(statSync(copyOf(first)).ino)
    await first.sh('echo first >> .env')
    await site.workspace.remove(first.scope.run)
    expect(await second.sh('cat .env')).toBe('A=1')
  })

  test('an ignored file that there is no room to copy is still there, and is named unless it could be cloned', async () => {
    const files = { ...FILES, 'node_modules/huge': 'x'.repeat(5000) }
    const branch = await begin(runner, files, { limits: { bytes: 1000 } })
    const linked = statSync(`${branch.project}/node_modules/huge`).nlink > 1
    const notice = { code: 'ignored-files-linked', message: expect.stringContaining('node_modules/huge') }
    expect(branch.notices).toEqual(linked ? [notice] : [])
    expect(statSync(`${branch.project}/.env`).nlink).toBe(1)
    expect(await branch.sh('printf y >> node_modules/huge; wc -c < node_modules/huge')).toMatch(/5001$/)
    expect(readFiles(branch.project)).toEqual(files)
  })

  test('every step of a long random history keeps its own ignored files', async () => {
    const random = seededRandom(14)
    const { pick } = random
    const branch = await begin(runner, { '.gitignore': 'x*\n', 'src/a': '', 'x1/x1': 'first' })
    const look = `{ find . -type d -o -type l; find . -type f -perm -100; find . -type f -exec grep -H '' {} +; } | sort`
    const steps = [{ files: branch.files, seen: await branch.fork().sh(look) }]
    for (let round = 0; round < 36; round++) {
      const [path, other] = [0, 1].map(() => pick(['x1', 'x2', 'x1/x1', 'x1/x2', 'x2/x1/x1', 'src/x1']))
      const fresh = `rm -rf ${path}; mkdir -p $(dirname ${path});`
      const change = pick([
        `${fresh} echo ${round} > ${path}`,
        `${fresh} mkdir ${path}`,
        `${fresh} ln -s nowhere${round} ${path}`,
        `printf ${round % 10} 1<> ${path}`,
        `rm -rf ${path}`,
        `mv ${path} ${other}`,
        `test -f ${path} && chmod +x ${path}`,
      ])
      const { output } = await branch.run(`{ ${change}; } 2>/dev/null; echo ${round} > xlog; ${look}`)
      steps.push({ files: branch.files, seen: output.trimEnd() })
      if (random.next() < 0.2) await branch.release()
    }
    await branch.release()
    const live = steps.flatMap(({ files }) => files.layers ?? [])
    await branch.site.workspace.collect(branch.scope.run, live)
    for (const { files, seen } of random.shuffle(steps).slice(0, 10)) {
      const checked = await branch.fork(files).sh(`${look}; rm -rf x1; echo > x2x`, { discard: true })
      expect(checked).toBe(seen)
    }
  })

  test('a branch that goes back to an earlier step gets its ignored files and its git state', async () => {
    const branch = await begin(runner, gitRepository({ '.gitignore': 'out\n' }).folder)
    await branch.sh('echo one > out')
    const earlier = branch.files
    await branch.sh('echo two > out; git commit -q --allow-empty -m later')
    expect(await branch.fork(earlier).read('out')).toBe('one\n')
    branch.files = earlier
    expect(await branch.sh('cat out; git rev-list --count HEAD')).toBe('one\n1')
  })

  test('among many ignored files, no change is missed, however it hides its time', async () => {
    const many = Array.from({ length: 1100 }, (_, at) => [`deps/p${at % 4}/lib/${at}`, 'old'])
    const branch = await begin(runner, { '.gitignore': 'deps\n', ...Object.fromEntries(many) })
    await branch.sh('true')
    for (const change of [
      'cp -p deps/p0/lib/0 $TMPDIR/then; printf new > deps/p0/lib/0; touch -r $TMPDIR/then deps/p0/lib/0',
      'mv deps/p1 deps/swap; mv deps/p2 deps/p1; mv deps/swap deps/p2',
      'rm deps/p3/lib/3',
    ])
      await branch.sh(change)
    const listed = await branch.view().glob('**', 'deps')
    expect([listed.length, await branch.read('deps/p0/lib/0')]).toEqual([1099, 'new'])
    expect(listed).toEqual(expect.arrayContaining(['deps/p1/lib/2', 'deps/p2/lib/1']))
  })

  test('in a large project, edits in place at the top are recorded', async () => {
    const many = Array.from({ length: 1100 }, (_, at) => [`deps/${at}`, ''])
    const top = { '.gitignore': 'deps\nlog\nout\n', a: 'a', log: '1', 'src/out': 'built', 'src/b': 'b' }
    const branch = await begin(runner, { ...top, ...Object.fromEntries(many) })
    const changedAt = () => branch.sh(`node -p 'fs.statSync(".").ctimeMs'`)
    const before = runner === 'directory' && (await changedAt())
    await branch.sh('printf 2 >> a; printf 2 >> log')
    await branch.sh('printf "deps\\nlog\\n" > .gitignore')
    expect(branch.tracked()).toEqual({
      '.gitignore': 'deps\nlog\n',
      a: 'a2',
      'src/out': 'built',
      'src/b': 'b',
    })
    expect(await branch.read('log')).toBe('12')
    // Recording that touched the root would have the next one read every name in it.
    if (before) expect(await changedAt()).toBe(before)
  })

  test('in a large project, every step of a random history has what its command saw', async () => {
    const random = seededRandom(22)
    const { pick } = random
    const filler = Array.from({ length: 1000 }, (_, at) => [`${at % 2 ? 'x0' : 'lib'}/f${at % 5}/${at}`, ''])
    const start = ['a/b/c/1', 'a/b/2', 'd/b/c/3', 'x1/b/c/4', 'a/x2/b/5'].map((path) => [path, path])
    const root = await begin(runner, { '.gitignore': 'x*\n', ...Object.fromEntries([...filler, ...start]) })
    const look = `{ find . -type d; find . -type f -size +0 -exec grep -H '' {} +; find . -type f | wc -l; } | sort`
    const steps = [root.files]
    const places = ['a', 'a/b', 'd', 'd/b', 'x1', 'x1/b', 'a/x2', 'lib/f1', 'x0/f2']
    const seen = [await root.sh(look)]
    for (let round = 0; round < 14; round++) {
      await root.release()
      const from = Math.max(0, steps.length - pick([1, 1, 2, 4]))
      const [path, other] = [pick(places), pick(places)]
      const change = pick([
        `mv ${path} $TMPDIR/m; mv ${other} ${path}; mv $TMPDIR/m ${other}; rm -rf $TMPDIR/m`,
        `for f in $(find ${path} -type f | sort | head -1); do printf ${round} 1<> $f; touch -t 200001010000 $f; done`,
        `mkdir -p ${path}/b/c; echo ${round} > ${path}/b/c/new`,
        `rm -rf ${path}`,
      ])
      root.files = steps[from]
      const { output } = await root.run(`${look}; echo =; { ${change}; } 2>/dev/null; ${look}`)
      const [before, after] = output.trimEnd().split('\n=\n')
      expect(before).toBe(seen[from])
      steps.push(root.files)
      seen.push(after)
    }
    await root.site.reopen()
    expect(await root.sh(look)).toBe(seen.at(-1))
  })

  test('a large install reaches a fork whole, less what a later step removed', async () => {
    const branch = await begin(runner, { '.gitignore': 'deps\n' })
    await branch.sh(
      'mkdir -p deps/a deps/b; for n in $(seq 250); do echo $n > deps/a/$n; echo $n > deps/b/$n; done',
    )
    const installed = branch.files
    await branch.sh('rm deps/a/1; echo changed > deps/a/2')
    await branch.site.reopen()
    const look = 'echo $(cat deps/*/* | wc -l) $(cat deps/a/2)'
    expect([await branch.fork().sh(look), await branch.fork(installed).sh(look)]).toEqual([
      '499 changed',
      '500 2',
    ])
  })
})
