import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { tempFolder, until } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { namesIn } from '../disk/entries.ts'
import { openWorkspace } from '../open.ts'
import { isolation } from '../sandbox/sandbox.ts'
import { encodeLayout, spawnSandbox } from '../shell/execute.ts'
import { listProcesses } from '../shell/process-tree.ts'
import { BEST, BWRAP, openSite, runners, sleeper } from './project.fixture.ts'

function startDoomed(plan, wrapper = []) {
  const script = fileURLToPath(new URL('./doomed.fixture.ts', import.meta.url))
  const [program, ...args] = [...wrapper, process.execPath, '--import', 'tsx', script, JSON.stringify(plan)]
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  let printed = ''
  child.stdout.on('data', (text) => {
    printed += text
  })
  return {
    child,
    outcomes: once(child, 'close').then(() =>
      printed
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ),
  }
}

/** A wrapper under which the data folder's files are on a disk of 2 MB. */
function smallDisk(home) {
  mkdirSync(`${home}/files`)
  return [BWRAP, '--dev-bind', '/', '/', '--die-with-parent', '--size', '2000000', '--tmpfs', `${home}/files`]
}

const scopeOf = (files) => ({ run: 'rdoomed', branch: 'bdoomed', project: tempFolder(files) })

test.runIf(BEST.name === 'overlay')(
  'a killed server leaves nothing of a sandbox that was started ahead',
  async () => {
    const list = (...which) =>
      execFileSync('ps', [...which, '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n')
    const { child } = startDoomed({
      home: tempFolder(),
      runner: 'overlay',
      scope: scopeOf({}),
      commands: ['true'],
      idles: true,
    })
    await once(child.stdout, 'data')
    const waiting = await until(() =>
      list('--ppid', `${child.pid}`).find((row) => /^ *\d+ \S*bwrap .* --args /.test(row)),
    )
    const [, pid, commandLine] = /(\d+) (.*)/.exec(waiting)
    // The worst case: it wakes only when all of the server's pipes have closed.
    process.kill(Number(pid), 'SIGSTOP')
    child.kill('SIGKILL')
    await once(child, 'exit')
    process.kill(Number(pid), 'SIGCONT')
    // Each sandbox's command line ends in a mark of its own, which a child of it has too.
    await until(() => !list('-A').some((row) => row.endsWith(commandLine)))
  },
)

describe.each(runners.main.filter((name) => name !== 'sandboxed directory'))(
  'with the %s runner',
  (runner) => {
    test('a killed server leaves no process and no checkout, and what was recorded survives', async () => {
      const { command, count } = sleeper()
      const [home, scope] = [tempFolder(), scopeOf({ '.gitignore': 'out' })]
      const commands = ['echo installed > out', 'echo recorded > a', `echo lost > b; ${command} & ${command}`]
      const { child, outcomes } = startDoomed({
        home,
        runner,
        scope,
        commands,
        service: `trap '' TERM; ${command}`,
      })
      await until(() => count() === 3)
      child.kill('SIGKILL')
      await until(() => count() === 0)

      const site = await openSite(runner, { home })
      const branch = site.branchOf(scope, (await outcomes).at(-1).files)
      expect(await branch.run('cat a out; ls')).toMatchObject({
        output: 'recorded\ninstalled\na\nout\n',
        notices: [{ code: 'services-restarted' }],
      })
      await site.workspace.close()
      expect([...namesIn(`${home}/files/checkouts`), ...namesIn(`${home}/files/scratch`)]).toEqual([])
    })

    test.runIf(BEST.sandboxed)(
      'a full disk fails the step, and the branch goes on from the one before',
      async () => {
        const [home, scope] = [tempFolder(), scopeOf({ '.gitignore': 'out*' })]
        const commands = ['echo kept > out', 'head -c 4000000 /dev/zero > out-filler', 'cat out; ls']
        const [, full, after] = await startDoomed({ home, runner, scope, commands }, smallDisk(home)).outcomes
        expect(full.error).toBe('disk-full')
        expect(after.output).toBe('kept\nout\n')
      },
    )

    test.runIf(BEST.sandboxed)(
      'a disk that a killed server left full is freed at the next start',
      async () => {
        const [home, scope] = [tempFolder(), scopeOf({ a: 'a' })]
        const fill = 'mkdir -p "$0"; cat /dev/zero > "$0/filler" 2>/dev/null; exec "$@"'
        const wrapper = [...smallDisk(home), 'sh', '-c', fill, `${home}/files/scratch/old`]
        const outcomes = await startDoomed({ home, runner, scope, commands: ['cat a'] }, wrapper).outcomes
        expect(outcomes).toMatchObject([{ output: 'a' }])
      },
    )
  },
)

describe('choosing a runner', () => {
  const open = (options) => openWorkspace({ home: tempFolder(), objects: stageObjects(), ...options })

  test('without a working bubblewrap it is the directory runner, which says how to get the other', async () => {
    const workspace = await open({ bubblewrap: '/no/such/bwrap' })
    await workspace.close()
    expect(workspace.runner).toMatchObject({
      name: 'directory',
      sandboxed: false,
      hint: expect.stringMatching(/bubblewrap|Linux/),
    })
  })

  test('a runner that is asked for and cannot run is an error', async () => {
    onTestFinished(() => vi.unstubAllEnvs())
    const home = tempFolder()
    vi.stubEnv('ANABRANCH_RUNNER', 'overlay')
    await expect(open({ home, bubblewrap: '/no/such/bwrap' })).rejects.toMatchObject({
      code: 'runner-unavailable',
    })
    expect(readdirSync(`${home}/files`, { recursive: true }).length).toBeLessThan(2)
    vi.stubEnv('ANABRANCH_RUNNER', 'docker')
    await expect(open()).rejects.toMatchObject({ code: 'invalid-setting' })
  })
})

test.runIf(BEST.name === 'overlay')(
  'opening ends a sandbox whose bubblewrap died as it started, and no other',
  async () => {
    const start = () => spawnSandbox([BWRAP, ...isolation()], 'bash')
    const layout = encodeLayout(['--ro-bind', '/', '/', '--dev', '/dev', '--info-fd', '5'], {})
    const [doomed, living] = [await start(), await start()]
    onTestFinished(living.discard)
    living.layout.end(layout)
    await living.greeted
    // As when the server dies just after it has sent the layout.
    doomed.child.stdio[5].destroy()
    await doomed.firstProcess
    doomed.layout.end(layout)
    await doomed.exited
    const isLeft = async () =>
      [...(await listProcesses()).values()].some(({ group }) => group === doomed.child.pid)
    await (await openWorkspace({ home: tempFolder(), objects: stageObjects() })).close()
    await until(async () => !(await isLeft()))
    expect(living.isAlive()).toBe(true)
  },
)
