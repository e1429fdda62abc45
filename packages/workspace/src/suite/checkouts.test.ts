import { once } from 'node:events'
import { createServer } from 'node:net'
import { text } from 'node:stream/consumers'
import { readFiles, seededRandom, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { andWorker, begin, isLocal, runners, sleeper } from './project.fixture.ts'

/** Counts its visitors in an ignored file. */
const SERVER = `const fs = require('fs')
require('net').createServer((socket) => {
  fs.appendFileSync('out', 'x')
  socket.on('error', () => {}).end(fs.readFileSync('out'))
}).listen(process.env.PORT ?? 3000, '127.0.0.1', () => console.log('ready'))`

const PROJECT = { '.gitignore': 'out*\n', 'server.cjs': SERVER }
const WAIT = { timeoutMs: 30_000 }

const visit = async (checkout) => text(await checkout.connect(checkout.port ?? 3000))

async function serve(branch, command = 'node server.cjs', until = { text: 'ready' }) {
  const checkout = await branch.checkout()
  const { name } = await checkout.services.start(command)
  expect(await checkout.services.wait(name, { ...WAIT, ...until })).toBe('ready')
  await branch.sh('true')
  return { checkout, name }
}

describe.each(andWorker(runners.main))('with the %s runner', (runner) => {
  test('$TMPDIR is short, lasts, is inherited by forks, and file tools reach it', async () => {
    const branch = await begin(runner, {}, { home: `${tempFolder()}/Application Support/${'x'.repeat(60)}` })
    const folder = await branch.sh('echo one > $TMPDIR/note; echo $TMPDIR')
    expect(folder).toMatch(/^[\w/-]{1,40}$/)
    const fork = branch.fork()
    expect(await branch.read(`${folder}/note`)).toBe('one\n')
    await branch.write(`${folder}/deep/new`, 'two')
    expect(await branch.view().glob('**', folder)).toEqual([`${folder}/deep/new`, `${folder}/note`])
    await branch.site.reopen()
    await branch.site.workspace.collect(branch.scope.run, [branch.files.layers, fork.files.layers])
    expect(await branch.sh('cat $TMPDIR/note $TMPDIR/deep/new; rm $TMPDIR/note')).toBe('one\ntwo')
    expect(await fork.sh('cat $TMPDIR/note; test ! -e $TMPDIR/deep')).toBe('one')
    await branch.fork().sh('test ! -e $TMPDIR/note')
  })

  test('a service outlives commands, and starts again in a fork on its own files', async () => {
    const branch = await begin(runner, PROJECT)
    const { checkout, name } = await serve(branch)
    expect([name, await visit(checkout), await visit(checkout)]).toEqual(['node-server.cjs', 'x', 'xx'])
    expect(await branch.sh('cat out')).toBe('xx')
    const fork = branch.fork()
    await branch.release()
    expect(await visit(checkout)).toBe('xxx')
    const forked = await fork.checkout()
    expect([await visit(forked), await visit(checkout)]).toEqual(['xxx', 'xxxx'])
    expect((await fork.run('true')).notices).toMatchObject([{ code: 'services-restarted' }])
    await forked.services.stop(name)
    await fork.sh('true')
    const { workspace } = branch.site
    expect([branch, fork].map(({ scope, files }) => workspace.servicesOf(scope.run, files).length)).toEqual([
      1, 0,
    ])
  })

  test("file tools' writes reach a service's watcher, and going back a step restarts the service", async () => {
    const watcher = `for (const name of ['a', 'out']) require('fs').watch(name, () => console.log(name, require('fs').readFileSync(name, 'utf8')))
      console.log('ready')`
    const branch = await begin(runner, { ...PROJECT, 'watch.cjs': watcher, a: 'old', out: 'old' })
    const { checkout, name } = await serve(branch, 'node watch.cjs')
    const before = branch.files
    for (const path of ['a', 'out']) {
      await branch.write(path, 'new')
      await checkout.sync(branch.files)
      expect(await checkout.services.wait(name, { ...WAIT, text: `${path} new` })).toBe('ready')
    }
    expect(await branch.run('cat a out')).toMatchObject({ output: 'newnew', notices: [] })
    expect(await branch.fork().sh('cat a out', { discard: true })).toBe('newnew')
    branch.files = before
    expect(await branch.run('cat a out')).toMatchObject({
      output: 'oldold',
      notices: [{ code: 'services-restarted' }],
    })
  })

  test('a snapshot takes the files of a busy service at one moment', async () => {
    const branch = await begin(runner, PROJECT)
    const writer = `n=0; while :; do n=$((n+1)); mkdir -p out/$n $TMPDIR/$n; rm -rf out/$((n-2)) $TMPDIR/$((n-2)); [ $n = 3 ] && echo ready; done`
    const { checkout, name } = await serve(branch, writer)
    const steps = []
    for (const _ of [1, 2, 3]) steps.push((await checkout.snapshot()).files)
    await checkout.services.stop(name)
    for (const files of steps) {
      const [tree, layers] = [files.tree, files.layers.replace(/;services.*/, '')]
      const seen = await branch
        .fork({ tree, layers })
        .sh('ls out | sort -n | tail -1; ls $TMPDIR | grep -x "[0-9]*" | sort -n | tail -1')
      const [inProject, inTemporary] = seen.split('\n').map(Number)
      expect([0, 1]).toContain(inProject - inTemporary)
    }
  })

  test('every step of a random history under a service keeps its own files', async () => {
    const { pick } = seededRandom(16)
    const branch = await begin(runner, { '.gitignore': 'x*\n', 'src/a': '', 'x1/x1': 'first' })
    await serve(branch, `echo ready; ${sleeper().command}`)
    const look = `{ find . -type d -o -type l; find . -type f -perm -100; find . -type f -exec grep -H '' {} +; } | sort`
    const steps = []
    for (let round = 0; round < 36; round++) {
      const [path, other] = [0, 1].map(() =>
        pick(['x1', 'x2', 'x1/x1', 'x2/x1/x1', 'src/x1', 'src/a', 'src']),
      )
      const fresh = `rm -rf ${path}; mkdir -p $(dirname ${path});`
      const change = pick([
        `${fresh} echo ${round} > ${path}`,
        `${fresh} mkdir ${path}`,
        `${fresh} ln -s nowhere${round} ${path}`,
        `printf ${round % 10} 1<> ${path}`,
        `rm -rf ${path}`,
        `mv ${path} ${other}`,
      ])
      const { output } = await branch.run(`{ ${change}; } 2>/dev/null; echo ${round} > xlog; ${look}`)
      steps.push({ files: branch.files, seen: output.trimEnd() })
    }
    for (const { files, seen } of steps.filter((_, index) => index % 5 === 0))
      expect(await branch.fork(files).sh(look, { discard: true })).toBe(seen)
  })

  test('a process left by & is ended and named, but not one that the command killed', async () => {
    const { command } = sleeper()
    const branch = await begin(runner, {})
    expect((await branch.run(`${command} > /dev/null &`)).hints).toEqual([
      expect.stringContaining('background: true'),
    ])
    expect((await branch.run(`${command} & kill -9 $!; wait`)).hints).toEqual([])
  })

  test('a program has pipes, and lives through snapshots and syncs', async () => {
    const branch = await begin(runner, { a: 'old' })
    const checkout = await branch.checkout()
    const program = await checkout.spawn({
      argv: ['sh', '-c', 'echo 1 > b; echo up; read line; cat a; echo $line; exit 3'],
    })
    await once(program.stdout, 'readable')
    branch.files = (await checkout.snapshot()).files
    await branch.write('a', 'new')
    await checkout.sync(branch.files)
    await branch.release()
    program.stdin.end('typed\n')
    expect([await program.exited, await text(program.stdout)]).toEqual([3, 'up\nnewtyped\n'])
    branch.files = (await checkout.snapshot()).files
    expect(branch.tracked()).toEqual({ a: 'new', b: '1\n' })
  })

  test('a program lives through a return to an earlier step, and no sync looks like a change of its own', async () => {
    const branch = await begin(runner, {
      '.gitignore': 'out*\n',
      'src/a': 'old',
      'out/kept': 'old',
      'out/gone/x': 'x',
    })
    const look = 'find . | sort; ls $TMPDIR | grep -x -e new -e x3 || true; cat src/a out/kept'
    const [seen, early] = [await branch.sh(look), branch.files]
    const checkout = await branch.checkout()
    const program = await checkout.spawn({ argv: ['sh', '-c', `read go; ${look}`] })
    await branch.sh('echo new | tee src/a out/kept out/new $TMPDIR/new new; rm -r out/gone')
    for (const path of ['src/a', 'out/deep/x2', '$TMPDIR/x3']) await branch.write(path, 'tool')
    for (const files of [branch.files, early]) {
      await checkout.sync(files)
      expect((await checkout.snapshot()).files).toEqual(files)
    }
    program.stdin.end('\n')
    expect(await text(program.stdout)).toBe(seen)
  })
})

describe.each(andWorker(runners.main))('with the %s runner', (runner) => {
  test('a service that never listens, floods its log and ignores SIGTERM is still stopped', async () => {
    const { command, count } = sleeper()
    const branch = await begin(runner, {})
    const { services } = await branch.checkout()
    const { name } = await services.start(
      `trap '' TERM; set -m; ${command} & head -c 900000 /dev/zero | tr '\\0' y; echo end; wait`,
    )
    expect(await services.wait(name, { ...WAIT, text: 'end' })).toBe('ready')
    expect(await services.wait(name, { port: 'any', timeoutMs: 0 })).toBe('timed-out')
    expect(await services.read(name)).toMatchObject({ cursor: 900_004, skipped: 700_004 })
    expect((await services.read(name)).text).toBe('')
    await services.stop(name)
    expect(await services.list()).toMatchObject([{ status: 'stopped' }])
    await until(() => count() === 0)
  })

  test('a service that is stopped gets time to tidy up', async () => {
    const branch = await begin(runner, {
      'tidy.cjs': `process.on('SIGTERM', () => setTimeout(() => { require('fs').writeFileSync('tidied', ''); process.exit() }, 200)); setInterval(() => {}, 1000); console.log('ready')`,
    })
    const { checkout, name } = await serve(branch, 'node tidy.cjs; true')
    await checkout.services.stop(name)
    await branch.sh('test -e tidied')
  })

  test('an idle checkout closes, and comes back with its services', async () => {
    const { command, count } = sleeper()
    const branch = await begin(runner, {}, { limits: { idleMs: 1500 } })
    const { checkout } = await serve(branch, `echo ready; ${command}`)
    await checkout.closed
    await until(() => count() === 0)
    expect((await branch.run('true')).notices).toMatchObject([{ code: 'services-restarted' }])
    await until(() => count() === 1)
  })

  test('at the limit an unused checkout makes room, and one with a program does not', async () => {
    const branch = await begin(runner, {}, { limits: { checkouts: 1 } })
    const first = await branch.checkout()
    const second = await branch.fork().checkout()
    await first.closed
    await second.spawn({ argv: ['cat'] })
    await expect(branch.run('true')).rejects.toMatchObject({ code: 'too-many-checkouts' })
  })
})

describe.each(andWorker(runners.confined))('in the sandbox of the %s runner', (runner) => {
  test('the home folder lasts, and a command that writes nothing changes no file', async () => {
    const branch = await begin(runner, {})
    await branch.sh('test $(id -u) != 0')
    expect(branch.files.layers).not.toContain(';')
    await branch.sh('echo kept > ~/note')
    const { files } = branch
    await branch.release()
    expect([await branch.read('~/note'), await branch.sh('cat ~/note')]).toEqual(['kept\n', 'kept'])
    expect(branch.files).toEqual(files)
    expect(readFiles(branch.site.variables.HOME)).toEqual({})
  })

  test("a command reaches its branch's service and the sockets that it was given, and no other branch's", async () => {
    const path = `${tempFolder()}/socket`
    const server = createServer((socket) => socket.end('outside')).listen(path)
    onTestFinished(() => void server.close())
    const branch = await begin(runner, PROJECT)
    const sibling = branch.fork()
    await serve(branch)
    const hostSockets = [{ path, port: 3128 }]
    expect(
      await branch.sh('for port in 3000 3128; do cat < /dev/tcp/127.0.0.1/$port; done', { hostSockets }),
    ).toBe('xoutside')
    expect(
      (await sibling.run('cat < /dev/tcp/127.0.0.1/3000 || cat < /dev/tcp/127.0.0.1/3128')).exitCode,
    ).toBe(1)
  })

  test.runIf(isLocal(runner))(
    'a program that is shown the home folder still has its own project there, and no data folder',
    async () => {
      const HOME = tempFolder({ settings: 'settings', 'app/a': 'old' })
      const branch = await begin(runner, `${HOME}/app`, { home: `${HOME}/data`, variables: { HOME } })
      await branch.write('a', 'new')
      const argv = ['sh', '-c', 'cat ~/settings a; ls -A ~/data']
      const program = await (await branch.checkout()).spawn({ argv, mounts: [{ path: HOME }] })
      expect(await text(program.stdout)).toBe('settingsnew')
    },
  )

  test.runIf(isLocal(runner))(
    "a program's own network and mounts are not those of the commands beside it",
    async () => {
      const server = createServer((socket) => socket.end('host')).listen(0, '127.0.0.1')
      await once(server, 'listening')
      onTestFinished(() => void server.close())
      const branch = await begin(runner, {}, { variables: { HOME: tempFolder({ '.agent/login': 'login' }) } })
      const checkout = await branch.checkout()
      const look = `cat ~/.agent/login; cat < /dev/tcp/127.0.0.1/${server.address().port}`
      const mounts = [{ path: `${branch.site.variables.HOME}/.agent`, writable: true }]
      const program = await checkout.spawn({
        argv: ['bash', '-c', `${look}; pwd; cat`],
        network: true,
        mounts,
      })
      expect(await branch.run(`{ ${look}; } 2>/dev/null`)).toMatchObject({ output: '', exitCode: 1 })
      program.stdin.end()
      expect(await text(program.stdout)).toBe(`loginhost${branch.project}\n`)
    },
  )
})
