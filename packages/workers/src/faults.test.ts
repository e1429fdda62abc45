import { execFileSync, spawn } from 'node:child_process'
import { readdirSync, readFileSync, renameSync } from 'node:fs'
import { machine } from 'node:os'
import { fileURLToPath } from 'node:url'
import { tempFolder, until, writeFiles } from '@anabranch/testkit'
import { EMPTY_TREE } from '@anabranch/trees'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openSite, sleeper } from '../../workspace/src/suite/project.fixture.ts'
import { kitFor } from './launch/kit.ts'
import { realPodman, standIns } from './testing/index.ts'
import { GREETING } from './wire/requests.ts'
import { beginWithStandIns, codesOf, HAS_SANDBOX, PROJECT, placed } from './workers.fixture.ts'

async function crashWhileRunning(env, placement) {
  const { command, count } = sleeper()
  const home = tempFolder()
  const script = fileURLToPath(new URL('./crash.fixture.ts', import.meta.url))
  const server = spawn(
    process.execPath,
    ['--import', 'tsx', script, JSON.stringify({ home, env, command, ...placed(placement) })],
    { stdio: 'inherit' },
  )
  onTestFinished(() => void server.kill('SIGKILL'))
  await until(() => count() === 1)
  server.kill('SIGKILL')
  await until(() => count() === 0)
  return home
}

describe.runIf(HAS_SANDBOX)('a worker', () => {
  test('that falls silent is given up, and its command is not run again', async () => {
    const { branch, tools } = await beginWithStandIns(PROJECT, { silenceMs: 9000 })
    await branch.sh('echo built > out')
    const pid = tools.pidOf(tools.running()[0])
    process.kill(pid, 'SIGSTOP')
    const outcome = await branch.run('echo twice >> out').finally(() => process.kill(pid, 'SIGKILL'))
    expect(outcome.notices).toMatchObject([
      { code: 'worker-lost', message: expect.stringContaining('has not answered') },
    ])
    expect(await branch.run('cat out')).toMatchObject({ output: 'built\n', notices: [] })
  })

  test.each([
    ['is of another version', 'echo anabranch worker 0.0.1', 'version 0.0.1'],
    [
      'sends nonsense',
      `echo ${GREETING}; head -c 1 >/dev/null; echo nonsense, and more of it`,
      'does not speak the protocol',
    ],
  ])('that %s gets no command', async (_, says, reason) => {
    const { branch, tools } = await beginWithStandIns()
    writeFiles(tools.folder, { impostor: `${says}; exec cat >/dev/null` })
    await expect(branch.run('true')).rejects.toMatchObject({
      code: 'worker-not-started',
      message: expect.stringContaining(reason),
    })
    expect(tools.running()).toEqual([])
    writeFiles(tools.folder, { impostor: null })
    expect(codesOf(await branch.run('true'))).toEqual([])
  })

  test('whose run is deleted while the engine is down has its volume removed by the next server', async () => {
    const { branch, site, tools } = await beginWithStandIns()
    await branch.sh('echo built > out')
    const engine = tools.env.ANABRANCH_ENGINE
    renameSync(engine, `${engine}.down`)
    await site.workspace.remove(branch.scope.run)
    expect(tools.volumes()).toHaveLength(1)
    renameSync(`${engine}.down`, engine)
    await site.reopen()
    await site.workspace.close()
    expect([...tools.running(), ...tools.volumes()]).toEqual([])
  })

  test('of a killed server has its pod deleted at once, and the next server makes sure', async () => {
    const tools = standIns()
    const home = await crashWhileRunning(tools.env, { pods: 1 })
    await until(() => tools.running().length + tools.volumes().length === 0)
    const { workspace } = await openSite('worker', { home, workers: { env: tools.env } })
    await workspace.close()
    expect(tools.calls().filter((call) => call.includes('delete pod'))).toHaveLength(2)
    expect(readdirSync(`${home}/workers/leases`)).toEqual([])
  })
})

const podman = realPodman()

test('workers are tested on a real Podman, or are said not to be', () => {
  expect(Boolean(podman) || process.env.ANABRANCH_REQUIRE_PODMAN !== '1').toBe(true)
  if (!podman) process.stderr.write('\nThe tests on a real Podman were LEFT OUT. `.ci/podman` sets one up.\n')
})

describe.runIf(podman)('on a real Podman', () => {
  test('an image with neither Node nor bubblewrap gets both, and commands are confined and have its variables', async () => {
    const site = await openSite('worker')
    const branch = await site.begin(tempFolder({ a: 'a' }))
    const path = `${tempFolder()}/socket`
    const options = { ...placed({ image: 'localhost/bare' }), hostSockets: [{ path, port: 3128 }] }
    const look =
      'echo $MADE_FOR $(id -u) $(cat a) $(command -v node) $(grep -c : /proc/net/dev) $(grep CapEff /proc/self/status)'
    expect(await branch.sh(look, options)).toBe('bare 1000 a 1 CapEff: 0000000000000000')
  })

  test('a project may lie in a system folder that the image lacks', async () => {
    const site = await openSite('worker')
    const branch = site.branchOf({ run: 'r', project: '/usr/src/app' }, { tree: EMPTY_TREE, layers: null })
    expect(await branch.sh('pwd | tee a')).toBe('/usr/src/app')
  })

  test('a machine that has no program to send takes it from the default image, once', async () => {
    const [folder, env] = [tempFolder(), { ...podman.env, PATH: tempFolder() }]
    const kit = await kitFor('bwrap', machine(), folder, env)
    const again = await kitFor('bwrap', machine(), folder, { PATH: '', ANABRANCH_ENGINE: '/no/such/engine' })
    expect(again.equals(kit)).toBe(true)
    execFileSync('tar', ['-xf', '-', '-C', folder], { input: kit })
    expect(execFileSync(`${folder}/bin/bwrap`, ['--version'], { encoding: 'utf8' })).toMatch(/^bubblewrap /)
  })

  test('a killed server leaves no container, and its volume goes with the run', async () => {
    const home = await crashWhileRunning(podman.env, {})
    const [name] = readdirSync(`${home}/workers/leases`)
    await until(() => !podman.list('ps', '--all', '--format', '{{.Names}}').includes(name))
    const [{ name: volume }] = JSON.parse(readFileSync(`${home}/workers/volumes/r.json`, 'utf8'))
    expect(podman.list('volume', 'ls', '--quiet')).toContain(volume)
    await (await openSite('worker', { home })).workspace.remove('r')
    expect(podman.list('volume', 'ls', '--quiet')).not.toContain(volume)
  })
})
