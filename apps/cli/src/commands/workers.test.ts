import { call, scripted, until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { RUNNERS } from '../../../../packages/engine/src/runners.fixture.ts'
import { standIns } from '../../../../packages/workers/src/testing/index.ts'
import { commandLine } from '../cli.fixture.ts'

async function start(env) {
  const tools = standIns()
  const cli = await commandLine({
    files: { '.gitignore': '.env\nout\n', '.env': 'A=1\n' },
    respond: scripted({ Build: [call('bash', { command: 'cat .env > out; cp out seen' }), 'Built.'] }),
    env: { ...tools.env, ...env },
  })
  return { tools, cli }
}

describe.runIf(RUNNERS.includes('overlay'))('the built command', () => {
  test('runs in a container that goes with each server, on a volume that goes with the run', async () => {
    const { tools, cli } = await start({ ANABRANCH_RUNNER: 'container' })
    const { value: branch } = await cli.json(['run', 'Build'])
    await until(() => tools.running().length === 0)
    expect(await cli.run(['exec', '1', '--', 'cat', 'out'])).toMatchObject({ status: 0, stdout: 'A=1\n' })
    expect((await cli.json(['doctor'])).value.runner).toMatchObject({ name: 'container', sandboxed: true })
    expect(await cli.run(['delete', branch.run, '--yes'])).toMatchObject({ status: 0 })
    await cli.run(['gc'])
    expect([tools.running(), tools.volumes()]).toEqual([[], []])
  })

  test('asks once before it sends ignored files to a cluster', async () => {
    const { cli } = await start()
    await cli.serve()
    const run = ['run', 'Build', '--workers', 'kubernetes:2']
    const seen = async () => (await cli.run(['exec', '1', '--', 'cat', 'seen'])).stdout
    expect((await cli.run(run)).stderr).toContain('--send-ignored')
    expect(await seen()).toBe('')
    expect((await cli.run(run, { terminal: true, input: 'y\n' })).stderr).toContain('[y/N]')
    expect(await seen()).toBe('A=1\n')
    expect((await cli.run(run, { terminal: true, input: '' })).stderr).not.toContain('[y/N]')
    expect(await seen()).toBe('A=1\n')
    expect((await cli.run(['run', 'Build', '--workers', '8'])).stderr).toContain('Give kubernetes:N')
  })

  test('offers containers where there is no sandbox', async () => {
    const { cli } = await start({ ANABRANCH_RUNNER: '', ANABRANCH_BWRAP: '/no/such/bwrap' })
    expect((await cli.run(['doctor'])).stdout).toContain('Podman answers here')
  })
})
