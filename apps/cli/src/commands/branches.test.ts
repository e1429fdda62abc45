import { spawnSync } from 'node:child_process'
import { call, gate, say, scripted, tempFolder, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'

const finish = (verdict, summary) => call('finish', { verdict, summary })

test('a run is forked, continued, retried and listed, each command printing one JSON value', async () => {
  const cli = await commandLine({
    files: { 'a.txt': 'a\n' },
    respond: scripted({
      start: [call('write_file', { path: 'b.txt', content: 'b\n' }), 'Wrote b.'],
      x: ['Did x.'],
      y: ['Did y.'],
      'the first': ['Took the first.'],
      ask: [finish('blocked', 'Which one?')],
      hopeless: [finish('failed', 'No way.')],
    }),
  })
  await cli.serve()
  const { status, value: root } = await cli.json(['run', 'start'])
  expect([status, root]).toMatchObject([
    0,
    {
      number: '1',
      status: 'ended',
      forkedFrom: null,
      result: { verdict: 'done', summary: 'Wrote b.', artifacts: [] },
    },
  ])
  expect(root.usage.output).toBeGreaterThan(0)

  const { value: log } = await cli.json(['log', root.id])
  expect(log.map((step) => step.kind)).toEqual(['prompt', 'reply', 'tool', 'reply'])
  const forks = await cli.json(['fork', log[2].id, 'x', 'y', '-n', '2'])
  expect(forks.value.map((fork) => `${fork.number} ${fork.result.summary}`)).toEqual([
    '1.1 Did x.',
    '1.2 Did x.',
    '1.3 Did y.',
    '1.4 Did y.',
  ])

  const blocked = await cli.json(['fork', root.id, 'ask'])
  const answered = await cli.json(['send', blocked.value[0].id, 'the first'])
  const failed = await cli.json(['fork', root.id, 'hopeless'])
  const retried = await cli.json(['retry', failed.value[0].id])
  expect([forks, blocked, answered, failed, retried].map((outcome) => outcome.status)).toEqual([
    0, 3, 0, 1, 1,
  ])
  expect(retried.value).toMatchObject({ number: '1.7', result: { verdict: 'failed' } })

  expect((await cli.json(['runs'])).value).toMatchObject([
    { id: root.run, title: 'start', project: cli.project },
  ])
  expect((await cli.json(['branches', root.run.slice(0, 6)])).value).toHaveLength(8)
  expect(cli.model.rejections).toEqual([])
})

test('an approval that nobody can answer exits 3, and --yes gives it', async () => {
  const cli = await commandLine({
    respond: scripted({ '': [call('bash', { command: 'echo hi > hi.txt' }), 'Ran it.'] }),
  })
  await cli.serve()
  const waiting = await cli.json(['run', 'start', '--no-project'])
  expect(waiting).toMatchObject({ status: 3, value: { status: 'waiting' } })
  const resumed = await cli.json([
    'resume',
    waiting.value.id,
    '--yes',
    '--artifact',
    'hi.txt',
    '--check',
    'grep hi hi.txt',
  ])
  expect(resumed).toMatchObject({
    status: 0,
    value: { result: { artifacts: [{ path: 'hi.txt' }], check: { passes: 1 } } },
  })
})

test('stop from another terminal, and Ctrl-C, each stop the branch', async () => {
  const midway = gate()
  const cli = await commandLine({ respond: () => say('Slow', midway, 'ly.') })
  await cli.serve()
  const first = cli.start(['run', 'start', '--json'])
  await midway.reached
  const [run] = (await cli.json(['runs'])).value
  const [root] = (await cli.json(['branches', run.id])).value
  expect(await cli.json(['stop', root.id])).toMatchObject({ status: 0, value: { status: 'stopped' } })
  expect(JSON.parse((await first.ended).stdout).status).toBe('stopped')

  const second = cli.start(['resume', root.id])
  await until(() => midway.arrivals === 2 && second.output.stderr.includes('Watch it at'))
  second.child.kill('SIGINT')
  expect(await second.ended).toMatchObject({ status: 130, stdout: expect.stringContaining('stopped') })
})

test("for people it shows each step, and none of a model's terminal escapes", async () => {
  const cli = await commandLine({
    files: { 'a.txt': 'a' },
    respond: scripted({
      '': [call('read_file', { path: 'a.txt' }), '\x1b]0;title\x07\x1b[31mRed\x9b2J\r and done.'],
    }),
  })
  const { status, stdout, stderr } = await cli.run(['run', 'Look around'])
  expect([status, stderr]).toEqual([0, expect.stringContaining('1  Read a.txt')])
  expect(stdout).toMatch(/^1 Look around: done .*\n.*Red.* and done\./)
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u)
})

test('bad input gets a message and a hint, with status 1, or 2 for wrong usage', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  const cases = [
    [1, 'unknown-step', ['fork', 'nonsense', 'a']],
    [1, 'unknown-branch', ['log', '..']],
    [1, 'unknown-run', ['branches', 'a/b?c']],
    [1, 'empty-prompt', ['run', ' ']],
    [1, 'missing-folder', ['serve', './missing', '--no-open']],
    [2, 'usage', ['run']],
    [2, 'usage', ['run', 'a', '--budget', 'lots']],
    [2, 'usage', ['run', 'a', '--check', '']],
    [2, 'usage', ['fork', 's', 'a', '-n', '0']],
    [2, 'usage', ['frok']],
    [2, 'usage', ['frok', 's', 'a', '--yes']],
  ]
  const outcomes = await Promise.all(cases.map(([, , args]) => cli.json(args)))
  expect(outcomes.map(({ status, value }) => [status, value.error.code])).toEqual(
    cases.map(([status, code]) => [status, code]),
  )
  for (const { value } of outcomes)
    expect(value.error).toMatchObject({
      message: expect.stringMatching(/\w/),
      hint: expect.stringMatching(/\w/),
    })
  for (const { value } of outcomes.slice(-2))
    expect(value.error.message).toMatch(/^Unknown command 'frok'\n.*fork/)
  expect((await cli.json(['runs'])).value).toEqual([])
})

test('a command in a folder that has been removed says so', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  const line = ['-c', 'rmdir "$PWD" && exec "$@" runs --json', 'sh', process.execPath, BIN]
  const { stdout } = spawnSync('sh', line, { cwd: tempFolder(), env: cli.env, encoding: 'utf8' })
  expect(JSON.parse(stdout).error.code).toBe('missing-folder')
})

test('a prompt that starts with a dash is told how to get through', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  const list = '- Fix this\n- Then that'
  expect((await cli.json(['run', list])).value.error.hint).toContain('after `--`')
  expect((await cli.json(['run', 'a', '--modle'])).value.error.hint).toContain('--help')
  expect((await cli.json(['record', 'codex', '-p'])).value.error.hint).toContain('after `--`')
  expect((await cli.json(['run', '--', list])).value.instruction).toBe(list)
})

test("on a root, a limit given to retry is the run's, and one given to a refused send changes nothing", async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'start', '--max-steps', '1'])
  expect(root.result.verdict).toBe('blocked')
  expect((await cli.json(['retry', root.id, '--max-steps', '50'])).value.result.verdict).toBe('done')
  expect((await cli.json(['send', root.id, ' ', '--max-steps', '500'])).status).toBe(1)
  expect((await cli.json(['runs'])).value[0].options.maxSteps).toBe(50)
})
