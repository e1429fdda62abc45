import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gate, hasPinnedAgents, readFiles, say, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, it } from 'vitest'
import { isAlive } from '../cli.fixture.ts'
import { kindsOf, PROGRAMS, setUp } from './record.fixture.ts'

describe.skipIf(!hasPinnedAgents()).each(Object.keys(PROGRAMS))('recording %s', (agent) => {
  const { shell, start, resume, settings } = PROGRAMS[agent]

  it('shows steps live with their files, takes up a resumed session, and hands a step back', async () => {
    const held = gate()
    const cli = await setUp(
      agent,
      {
        First: [
          shell('echo a > a.txt'),
          shell('echo b > b.txt; mkdir out; echo built > out/x'),
          say(held, 'Done.'),
        ],
        Second: [shell('rm a.txt'), 'Removed.'],
        Third: [shell('ls > seen.txt'), 'Listed.'],
      },
      { files: { 'base.txt': 'base\n', '.gitignore': 'out\n' } },
    )
    const recording = cli.record(start('First'))
    await until(async () => (await cli.graph()).steps.length === 5)
    expect((await cli.graph()).branches).toMatchObject([{ agent, status: 'running' }])
    held.open()
    await recording
    writeFiles(cli.project, { 'mine.txt': 'mine\n' })
    await cli.record(resume('Second'))

    const { steps, branches, run } = await cli.graph()
    expect(kindsOf(steps)).toBe('prompt reply tool reply tool reply edit prompt reply tool reply')
    expect(await Promise.all([0, 2, 4, 6, 9].map((index) => cli.namesAt(steps[index])))).toEqual(
      [
        'base.txt',
        'a.txt base.txt',
        'a.txt b.txt base.txt',
        'a.txt b.txt base.txt mine.txt',
        'b.txt base.txt mine.txt',
      ].map((names) => `.gitignore ${names}`),
    )
    expect(steps[6].name).toBe('You edited mine.txt')
    expect(steps.flatMap(({ detail }) => detail.notices ?? [])).toEqual([])
    expect(branches).toMatchObject([{ status: 'ended', result: { verdict: 'done', summary: 'Removed.' } }])
    const output = cli.model.requests.reduce((sum, { usage }) => sum + usage.output, 0)
    expect(branches[0].usage.output).toBe(output)
    expect(run.options.budgetUsd - (branches[0].costUsd ?? 0)).toBeCloseTo(20)
    const built = await cli.run(['exec', steps[5].id, '--', 'cat out/x'])
    expect(built.stdout).toContain('built')

    const before = readFiles(cli.project)
    const attached = await cli.run(['attach', steps[2].id, '--', ...start('Third')])
    expect(attached.status, attached.stderr).toBe(0)
    expect(readFiles(cli.project)).toEqual(before)
    const after = await cli.graph()
    expect(after.branches[1]).toMatchObject({ forkedFrom: steps[2].id, agent, status: 'ended' })
    expect(await cli.namesAt(after.steps.at(-1))).toBe('.gitignore a.txt base.txt seen.txt')
    expect(JSON.stringify(cli.model.requests.at(-1).body)).not.toContain('b.txt')

    // The folder has the recorded steps already, so only the branch's own file is new to it.
    expect((await cli.run(['apply', after.branches[1].id])).status).toBe(0)
    expect(Object.keys(readFiles(cli.project))).toEqual([...Object.keys(before), 'seen.txt'])
    expect((await cli.run(['gc'])).status).toBe(0)
    expect((await cli.json(['verify'])).value).toMatchObject({ ok: true })
    expect(cli.model.rejections).toEqual([])
  })

  it('lets the agent go on when the server dies, and marks the gap', async () => {
    const held = gate()
    const cli = await setUp(agent, {
      Go: [shell('echo a > a.txt'), [say(held, 'Next.'), shell('echo b > b.txt')], 'Done.'],
    })
    const recording = cli.record(start('Go'))
    await until(async () => (await cli.graph()).steps.length === 3)
    cli.server.child.kill('SIGKILL')
    await cli.server.ended
    held.open()
    await recording
    await cli.reconnect()
    const { steps, branches } = await cli.graph()
    expect(kindsOf(steps)).toBe('prompt reply tool reply tool reply')
    expect(steps.map(({ detail }) => detail.notices?.[0].code).slice(2)).toEqual([
      undefined,
      undefined,
      'recording-gap',
      'recording-resumed',
    ])
    expect(await cli.namesAt(steps[5])).toBe('a.txt b.txt base.txt')
    expect(branches).toMatchObject([{ status: 'ended' }])
  })

  it('stores the last steps of an attached session whose server died', async () => {
    const held = gate()
    const cli = await setUp(agent, { Go: ['Done.'], More: [shell('echo a > a.txt'), say(held, 'Over.')] })
    await cli.record(start('Go'))
    const attached = cli.run(['attach', (await cli.graph()).steps[1].id, '--', ...start('More')])
    await until(async () => (await cli.graph()).steps.at(-1).kind === 'tool')
    cli.server.child.kill('SIGKILL')
    await cli.server.ended
    held.open()
    expect((await attached).stderr).toContain('Recorded as branch')
    await cli.reconnect()
    expect((await cli.graph()).steps.at(-1).name).toBe('Over.')
  })

  it('records every session once installed, and leaves the settings as they were', async () => {
    const own = '{\n    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}\n}'
    const cli = await setUp(
      agent,
      { Before: ['Unseen.'], Go: [shell('echo a > a.txt'), 'Done.'] },
      { files: { [settings]: own } },
    )
    const config = () => readFileSync(join(cli.env.HOME, '.codex/config.toml'), 'utf8')
    await cli.plain(start('Before'))
    const configBefore = config()
    for (const _ of ['once', 'twice']) expect((await cli.run(['record', agent, '--install'])).stderr).toBe('')
    const { agents } = (await cli.json(['doctor'])).value
    expect(agents.map(({ version, testedVersion }) => version === testedVersion)).toEqual([true, true])
    expect(agents.filter(({ recordsProject }) => recordsProject)).toMatchObject([{ agent }])
    cli.server.child.kill()
    await until(() => !isAlive(cli.server.child.pid))

    await cli.plain(resume('Go'))
    await cli.reconnect()
    await until(async () => (await cli.graph()).branches[0]?.status === 'ended')
    const { steps, run } = await cli.graph()
    expect(kindsOf(steps)).toBe('prompt reply prompt reply tool reply')
    expect(steps.map(({ detail }) => detail.imported ?? false)).toEqual([
      true,
      true,
      false,
      false,
      false,
      false,
    ])
    expect(run.importedSpend.usage.output).toBe(cli.model.requests[0].usage.output)
    expect(await cli.namesAt(steps[4])).toContain('a.txt')

    await cli.run(['record', agent, '--remove'])
    expect(readFileSync(join(cli.project, settings), 'utf8')).toBe(own)
    expect(config().trim()).toBe(configBefore.trim())
    expect(readdirSync(join(cli.home, 'recordings'))).toEqual(['address'])
  })

  it('runs the agent even where nothing can be recorded, and exits with its status', async () => {
    const cli = await setUp(agent, { Go: [shell('echo a > a.txt'), 'Done.'] })
    const env = { ANABRANCH_HOME: join(cli.project, 'base.txt/home') }
    const outcome = await cli.run(['record', agent, '--', ...start('Go')], { env })
    expect(outcome).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('This session is not recorded.'),
    })
    expect(existsSync(join(cli.project, 'a.txt'))).toBe(true)
    const refused = await cli.run(['record', agent, '--', '--no-such-flag'])
    expect(refused).toMatchObject({
      status: agent === 'codex' ? 2 : 1,
      stderr: expect.stringContaining('Nothing was recorded.'),
    })
  })
})
