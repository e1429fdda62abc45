import { existsSync } from 'node:fs'
import { gate, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { andWorker, begin, runners, sleeper } from './project.fixture.ts'

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test('output comes in order, with the exit status, and nothing waits for input', async () => {
    const branch = await begin(runner, {})
    const outcome = await branch.run(
      'echo a; echo b >&2; echo c > /dev/stderr; cat; read x || printf é; exit 7',
    )
    expect(outcome).toMatchObject({ ending: 'exited', exitCode: 7, output: 'a\nb\nc\né' })
    expect((await branch.run('kill -9 $$')).exitCode).toBe(137)
    expect((await branch.run('if')).exitCode).toBe(2)
  })

  test("commands are run and recorded even if the server's own PATH has no system programs", async () => {
    const branch = await begin(runner, { '.gitignore': 'cache\n', 'a.txt': 'a' })
    onTestFinished(() => void vi.unstubAllEnvs())
    vi.stubEnv('PATH', tempFolder())
    await branch.sh('/bin/rm a.txt; echo kept > cache')
    expect(await branch.sh('echo *')).toBe('cache')
  })

  test('a command may be longer than an argument can be, but cannot hold a NUL', async () => {
    const branch = await begin(runner, {})
    await branch.sh(`cat > big <<'END'\n${'x'.repeat(300_000)}\nEND`)
    expect(branch.tracked().big).toHaveLength(300_001)
    await expect(branch.run('echo \0')).rejects.toMatchObject({ code: 'invalid-command' })
  })

  test('a background process neither holds up the branch nor outlives its command', async () => {
    const { command, count } = sleeper()
    const branch = await begin(runner, {})
    expect(await branch.sh(`${command} & nohup ${command} & echo done`)).toBe('done')
    await until(() => count() === 0)
  })

  test.each([
    ['keeps running', ''],
    ['ends before the branch does', 'process.exit()'],
  ])("a daemon's writes never reach another run, if it %s", async (_, ending) => {
    const signals = tempFolder()
    // It gives no sign of where it came from: no session, directory, variable or open file.
    const daemon = `const fs = require('fs'); setInterval(() => {
      if (!fs.existsSync('${signals}/go')) return
      try { for (const name of ['log', 'out']) fs.appendFileSync(process.argv[1] + '/' + name, 'x') } catch {}
      fs.writeFileSync('${signals}/wrote', ''); ${ending}
    }, 5); setTimeout(process.exit, 60000)`
    const start = `const options = { detached: true, stdio: 'ignore', cwd: '/', env: {} }
      const child = require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(daemon)}, process.cwd()], options)
      child.unref(); console.log(child.pid)`
    const first = await begin(runner, { '.gitignore': 'out\n', 'start.cjs': start })
    const pid = Number(await first.sh('node start.cjs'))
    // In a sandbox it has died with its command, and its id means nothing here.
    const survives = !first.site.workspace.runner.sandboxed
    if (survives && !ending) onTestFinished(() => void process.kill(pid, 'SIGKILL'))
    await first.sh('true')
    writeFiles(signals, { go: '' })
    if (survives) await until(() => existsSync(`${signals}/wrote`))
    await first.release()
    const second = await first.site.begin(first.project)
    expect(await second.sh('ls')).toBe('start.cjs')
    expect(Object.keys(second.tracked())).toEqual(['.gitignore', 'start.cjs'])
  })

  test('output streams live, and a stop ends the whole tree and keeps what was written', async () => {
    const { command, count } = sleeper()
    const [stop, printed] = [new AbortController(), gate()]
    const branch = await begin(runner, {})
    const options = { signal: stop.signal, onOutput: printed.open }
    const running = branch.run(
      `echo 1 > a; trap '' TERM; set -m; ${command} & echo started; (${command})`,
      options,
    )
    await printed.wait()
    await until(() => count() === 2)
    stop.abort()
    expect(await running).toMatchObject({ ending: 'stopped', exitCode: null, output: 'started\n' })
    expect(branch.tracked()).toEqual({ a: '1\n' })
    await until(() => count() === 0)
    expect(await branch.run('echo > never', options)).toMatchObject({ ending: 'stopped' })
    expect(branch.tracked()).toEqual({ a: '1\n' })
  })

  test('a timeout ends a command, and so does closing', async () => {
    const { command, count } = sleeper()
    const branch = await begin(runner, {})
    expect(await branch.run(command, { timeoutMs: 20 })).toMatchObject({
      ending: 'timed-out',
      exitCode: null,
    })
    await until(() => count() === 0)
    const running = branch.run(command)
    await until(() => count() === 1)
    await branch.site.workspace.close()
    expect(await running).toMatchObject({ ending: 'stopped' })
    await until(() => count() === 0)
  })

  test("a command gets the caller's variables, none of the server's, and a temporary folder of its branch", async () => {
    process.env.SERVER_SECRET = 'secret'
    const branch = await begin(runner, {}, { variables: { TZ: 'Asia/Tokyo' } })
    const sibling = branch.fork()
    expect(await branch.sh('echo "$TZ[$SERVER_SECRET]"; echo > "$TMPDIR/note"')).toBe('Asia/Tokyo[]')
    await branch.sh('test -e "$TMPDIR/note"')
    await sibling.sh('test ! -e "$TMPDIR/note"')
  })

  test('a check leaves nothing, and runs beside the branch', async () => {
    const { command, count } = sleeper()
    const stop = new AbortController()
    const branch = await begin(runner, { '.gitignore': 'out', a: 'a' })
    await branch.sh('echo built > out')
    const before = branch.files
    const running = branch.run(command, { signal: stop.signal })
    await until(() => count() === 1)
    for (const _ of [1, 2]) {
      const checked = await branch.run('cat a out; rm a; echo check > out; echo > new; ls', { discard: true })
      expect(checked).toMatchObject({ output: 'abuilt\nnew\nout\n', files: before })
    }
    stop.abort()
    await running
    expect(await branch.sh('cat out; ls')).toBe('built\na\nout')
  })
})

test('of a command that floods, the start and the end are kept', async () => {
  const branch = await begin('directory', {})
  const output = await branch.sh('echo first; yes | head -c 20000000; echo last')
  expect(output.length).toBeLessThan(17_000_000)
  expect([output.slice(0, 5), output.slice(-4)]).toEqual(['first', 'last'])
  expect(output).toContain('MB of output was not kept]')
})
