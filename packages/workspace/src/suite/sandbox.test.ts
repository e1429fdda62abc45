import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { readFiles, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { andWorker, BEST, begin, isLocal, OLD_BWRAP, openSite, runners, sleeper } from './project.fixture.ts'

test('the overlay runner is tested here, or is said to be left out', () => {
  if (BEST.name === 'overlay') return expect(BEST).toMatchObject({ sandboxed: true, hint: null })
  expect(process.env.ANABRANCH_REQUIRE_SANDBOX, BEST.reason).not.toBe('1')
  const which = BEST.sandboxed ? 'overlay' : 'overlay and sandbox'
  process.stderr.write(`\nThe ${which} tests were LEFT OUT. ${BEST.reason} ${BEST.hint}\n`)
})

test('an old bubblewrap is tested here, or is said to be left out', () => {
  if (OLD_BWRAP) return expect(`${execFileSync(OLD_BWRAP, ['--help'])}`).not.toContain('overlay')
  expect(process.env.ANABRANCH_REQUIRE_OLD_BWRAP).not.toBe('1')
  process.stderr.write('\nThe tests of an old bubblewrap were LEFT OUT. Set ANABRANCH_OLD_BWRAP to one.\n')
})

const confined = [...runners.confined, ...(OLD_BWRAP ? ['old overlay'] : [])]

describe.each(andWorker(confined))('in the sandbox of the %s runner', (runner) => {
  test.runIf(isLocal(runner))('the runner is found by trying it', async () => {
    const { workspace } = await openSite(runner)
    const hint = runner.endsWith('overlay') ? null : expect.stringContaining('Linux 5.11')
    expect(workspace.runner).toMatchObject({ name: runner.split(' ').at(-1), sandboxed: true, hint })
  })

  test.runIf(isLocal(runner))(
    'a command sees neither the data folder, nor credentials, nor other projects',
    async () => {
      const home = tempFolder({
        '.ssh/id_test': 'made-up secret',
        '.bashrc': 'export KEY=secret',
        '.cargo/bin/tool': 'tool',
        '.cargo/credentials.toml': 'secret',
        '.local/bin/other': '',
        '.npmrc': 'registry=http://localhost:1/\n//localhost:1/:_authToken=secret\n',
        'code/other/.env': 'secret',
        'code/app/a': '',
      })
      const variables = { HOME: home, PATH: `${home}/.cargo/bin:${home}/.local/bin:${process.env.PATH}` }
      const branch = await begin(runner, `${home}/code/app`, { home: `${home}/.local/data`, variables })
      const look = 'ls -A ~/.local/data; grep -r secret ~; cat ~/.npmrc ~/.cargo/bin/tool'
      expect((await branch.run(look)).output).toBe('registry=http://localhost:1/\ntool')
    },
  )

  test.runIf(isLocal(runner))(
    'toolchains are read-only, and nothing written outside the project reaches the user',
    async () => {
      const files = { '.tool/bin/tool': 'tool', '.npm/cached': 'cached' }
      const home = tempFolder(files)
      const branch = await begin(
        runner,
        {},
        { variables: { HOME: home, PATH: `${home}/.tool/bin:${process.env.PATH}` } },
      )
      await branch.sh('echo > ~/note; mkdir -p ~/.npm; echo > ~/.npm/new; echo > ../beside')
      const { exitCode, hints } = await branch.run('echo > ~/.tool/bin/tool')
      expect({ exitCode, hints }).toEqual({
        exitCode: 1,
        hints: [expect.stringContaining('Only the project')],
      })
      expect(readFiles(home)).toEqual(files)
    },
  )

  test.runIf(isLocal(runner))(
    "a fork's first command takes a sandbox that was started ahead, with only its own variables",
    async () => {
      const sandboxes = () =>
        execFileSync('ps', ['-ww', '-o', 'pid=,args=', '--ppid', `${process.pid}`], { encoding: 'utf8' })
          .match(/^ *\d+(?= .* --args 6 )/gm)
          ?.map(Number) ?? []
      const branch = await begin(runner, {})
      const { variables } = branch.site
      await branch.sh('test "$OWN" = first', { variables: { ...variables, OWN: 'first' } })
      await branch.release()
      const waiting = await until(() => sandboxes()[0])

      const fork = branch.fork()
      const stopping = new AbortController()
      let running = []
      function onOutput() {
        running = sandboxes()
        stopping.abort()
      }
      const { output } = await fork.run('echo "[$OWN]"; sleep 50', { onOutput, signal: stopping.signal })
      expect({ output, running }).toEqual({ output: '[]\n', running: [waiting] })

      await fork.release()
      await until(() => sandboxes()[0])
      await branch.site.workspace.close()
      expect(sandboxes()).toEqual([])
    },
  )

  test.runIf(isLocal(runner))(
    "a program's variables reach it, and not what sets its sandbox up",
    async () => {
      const branch = await begin(runner, {})
      const variables = { ...branch.site.variables, OWN: 'mine' }
      const argv = ['sh', '-c', 'echo "$OWN"; cat', 'own-variables']
      const program = await (await branch.checkout()).spawn({ argv, variables })
      expect(`${(await once(program.stdout, 'data'))[0]}`).toBe('mine\n')
      const withEnvironment = execFileSync('ps', ['-ww', '-o', 'args=', '--ppid', `${process.pid}`, 'e'], {
        encoding: 'utf8',
      })
      expect(withEnvironment).toMatch(/own-variables .*PATH=/)
      expect(withEnvironment).not.toContain('OWN=')
      await program.kill()
    },
  )

  test.runIf(isLocal(runner))("a variable's value stays a value, whatever it holds", async () => {
    const branch = await begin(runner, {})
    const withValue = (ODD) => ({ variables: { ...branch.site.variables, ODD } })
    for (const value of ['', '--bind', 'two\nlines "é" $HOME'])
      expect(await branch.sh('printf "[%s]" "$(printenv ODD || echo unset)"', withValue(value))).toBe(
        `[${value}]`,
      )
    await expect(branch.run('true', withValue('a\0--setenv\0B\0b'))).rejects.toThrow('NUL')
  })

  test('the network is off unless allowed, and the failure says how to allow it', async () => {
    const server = createServer((socket) => socket.end('hello')).listen(0, '127.0.0.1')
    await once(server, 'listening')
    onTestFinished(() => void server.close())
    const command = `cat < /dev/tcp/127.0.0.1/${server.address().port}`
    const branch = await begin(runner, {})
    expect(await branch.run(command)).toMatchObject({
      exitCode: 1,
      hints: [expect.stringContaining('--network')],
    })
    expect(await branch.run(command, { network: true })).toMatchObject({ output: 'hello', hints: [] })
  })

  test('a daemon ends with its command', async () => {
    const { command, count } = sleeper()
    const branch = await begin(runner, {})
    await branch.sh(`mkfifo /tmp/up; (setsid sh -c 'echo > /tmp/up; exec ${command}' &); cat /tmp/up`)
    await until(() => count() === 0)
  })
})

describe.each(confined.filter((name) => name.endsWith('overlay')))('with the %s runner', (runner) => {
  test("a fork of an earlier step has that step's ignored files, under any number of later layers", async () => {
    const branch = await begin(runner, { '.gitignore': 'out', 'out/gone': '', 'out/again/old': '' })
    await branch.sh('rm -r out/gone out/again; mkdir out/again; echo 0 > out/n')
    const early = branch.files
    for (let step = 1; step <= 20; step++) {
      await branch.write('tracked', `${step}`)
      await branch.sh('cp tracked out/n')
    }
    expect(await branch.sh('cat out/n; ls out out/again')).toBe('20out:\nagain\nn\n\nout/again:')
    expect(Number(await branch.sh(`grep " $PWD " /proc/mounts | tr : '\\n' | wc -l`))).toBeLessThan(20)
    expect(await branch.fork(early).sh('cat out/n')).toBe('0')
  })

  test('a directory that cannot be renamed in one call gets a hint', async () => {
    const branch = await begin(runner, { 'd/a': '' })
    const { hints } = await branch.run('git init -q; git add d; git mv d e', {
      variables: { ...branch.site.variables, LC_ALL: 'C' },
    })
    expect(hints).toEqual([expect.stringContaining('Use `mv`')])
  })

  test('layers of the other runner are a notice', async () => {
    const branch = await begin(runner, { '.gitignore': 'out' })
    await branch.sh('echo > out; echo a > a')
    await branch.site.reopen('directory')
    expect(await branch.run('ls')).toMatchObject({ output: 'a\n', notices: [{ code: 'missing-layer' }] })
  })
})
