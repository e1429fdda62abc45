// What agents do to their own conversations: going back, clearing, compacting, forking and delegating.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { createInterface } from 'node:readline'
import { call, customCall, hasPinnedAgents, until } from '@anabranch/testkit'
import { spawn as spawnTerminal } from '@lydell/node-pty'
import { describe, expect, it, onTestFinished } from 'vitest'
import { BIN } from '../cli.fixture.ts'
import { kindsOf, PROGRAMS, setUp, UNASKED } from './record.fixture.ts'

const isInstalled = hasPinnedAgents()

function firstLog(cli, folder) {
  const root = join(cli.env.HOME, folder)
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.jsonl'))
  const file = join(root, names.sort()[0])
  const entries = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse)
  return { id: basename(file, '.jsonl').slice(-36), entries }
}

const ownSteps = ({ steps }, { id }) => steps.filter(({ branch }) => branch === id)

describe.skipIf(!isInstalled)('recording Claude Code', () => {
  const { shell, start, resume, interactive } = PROGRAMS['claude-code']

  it('makes a fork of a rewind, and of a forked session', async () => {
    const cli = await setUp('claude-code', {
      One: ['1.'],
      Two: [shell('echo b > b.txt'), '2.'],
      Other: ['3.'],
      Aside: ['4.'],
    })
    await cli.record(start('One'))
    const { id, entries } = firstLog(cli, '.claude/projects')
    await cli.record(resume('Two'))
    const at = entries.findLast(({ type }) => type === 'assistant').uuid
    await cli.record(['--resume', id, '--resume-session-at', at, ...start('Other')])
    await cli.record(['--resume', id, '--fork-session', ...start('Aside')])

    const graph = await cli.graph()
    const [main, rewound, forked] = graph.branches
    expect(graph.branches.map((branch) => kindsOf(ownSteps(graph, branch)))).toEqual([
      'prompt reply prompt reply tool reply',
      'edit prompt reply',
      'prompt reply',
    ])
    expect(rewound.forkedFrom).toBe(ownSteps(graph, main)[1].id)
    expect(forked.forkedFrom).toBe(rewound.head)
  })

  it('names a command that the user runs with !, and has its files there', async () => {
    const cli = await setUp('claude-code', { One: ['1.', 'Seen.'] })
    const args = [BIN, 'record', 'claude-code', '--', ...interactive('One')]
    const terminal = spawnTerminal(process.execPath, args, { cwd: cli.project, env: cli.env, cols: 120 })
    onTestFinished(() => terminal.kill())
    let screen = ''
    terminal.onData((text) => {
      screen += text
    })
    await until(async () => (await cli.graph()).branches[0]?.status === 'ended')
    terminal.write('!touch mine.txt')
    await until(() => screen.includes('mine.txt'))
    terminal.write('\r')
    const step = await until(async () => (await cli.graph()).steps.find(({ name }) => name.startsWith('!')))
    expect(step.name).toBe('!touch mine.txt')
    expect(await cli.namesAt(step)).toBe('base.txt mine.txt')
  })

  it('follows a subagent, a compaction and /clear in one process', async () => {
    const task = {
      description: 'helper',
      prompt: 'Subtask',
      subagent_type: 'general-purpose',
      run_in_background: false,
    }
    const cli = await setUp('claude-code', {
      Delegate: [call('Agent', task), 'Delegated.'],
      Subtask: [shell('echo s > s.txt'), 'Did it.'],
      'create a detailed summary': ['<summary>All went well.</summary>'],
      Onward: ['Went on.'],
      Afresh: ['New.'],
      Again: ['Resumed.'],
    })
    const flags = [
      '--allowedTools=Bash',
      '-p',
      '--verbose',
      '--input-format=stream-json',
      '--output-format=stream-json',
    ]
    const child = spawn(process.execPath, [BIN, 'record', 'claude-code', '--', ...flags], {
      cwd: cli.project,
      env: cli.env,
    })
    const prompts = ['Delegate', '/compact', 'Onward', '/clear', 'Afresh']
    const send = (content) =>
      child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
    const closed = once(child, 'close')
    send(prompts.shift())
    for await (const line of createInterface({ input: child.stdout })) {
      if (JSON.parse(line).type !== 'result') continue
      if (prompts.length > 0) send(prompts.shift())
      else child.stdin.end()
    }
    await closed

    const graph = await cli.graph()
    const [main, helper, cleared] = graph.branches.map((branch) => ownSteps(graph, branch))
    expect([main, helper, cleared].map(kindsOf)).toEqual([
      'prompt reply tool reply summary prompt reply',
      'prompt reply tool reply',
      'prompt reply',
    ])
    expect(graph.branches.map(({ label, status }) => `${label} ${status}`)).toEqual([
      'Delegate ended',
      'helper ended',
      'Afresh ended',
    ])
    expect(helper[0]).toMatchObject({ parent: null, base: main[1].id })
    expect(cleared[0]).toMatchObject({ parent: null, base: main.at(-1).id })
    for (const step of [helper[2], main[2], cleared[0]])
      expect(await cli.namesAt(step)).toBe('base.txt s.txt')

    await cli.run(['attach', main.at(-1).id, '--', ...start('Again')])
    const sent = JSON.stringify(cli.model.requests.at(-1).body.messages)
    expect(sent).toMatch(/All went well.*Went on.*Again/)
    expect(sent).not.toContain('Did it.')
    expect(cli.model.rejections).toEqual([])
  })
})

describe.skipIf(!isInstalled)('recording Codex', () => {
  const { start, resume } = PROGRAMS.codex
  const script = (cmd) => customCall('exec', `await tools.exec_command(${JSON.stringify({ cmd })})`)

  it('follows a subagent, a compaction and a forked session', async () => {
    const scripts = {
      Delegate: [
        call('spawn_agent', { message: 'Subtask', task_name: 'helper' }),
        call('wait_agent', {}),
        'Delegated.',
      ],
      Subtask: [script('echo s > s.txt'), 'Did it.'],
      'CONTEXT CHECKPOINT': ['All went well.'],
      Onward: ['Went on.'],
      Aside: ['Forked.'],
      Again: ['Resumed.'],
    }
    const cli = await setUp('codex', scripts, { codexModel: 'gpt-6.3-astra' })
    await cli.record(start('Delegate'))
    const { id } = firstLog(cli, '.codex/sessions')
    await cli.record([
      '-c',
      'model_auto_compact_token_limit=100',
      ...resume('Onward').map((word) => (word === '--last' ? id : word)),
    ])
    await cli.record(['exec', ...UNASKED, 'fork', id, 'Aside'])

    const graph = await cli.graph()
    const [main, helper, forked] = graph.branches.map((branch) => ownSteps(graph, branch))
    expect(kindsOf(main)).toMatch(/^prompt reply tool reply tool .*reply summary prompt reply$/)
    expect([helper, forked].map(kindsOf)).toEqual(['prompt reply tool reply', 'prompt reply'])
    expect(graph.branches[1]).toMatchObject({ label: 'helper', origin: 'agent', status: 'ended' })
    expect(graph.branches[2].forkedFrom).toBe(main.at(-1).id)
    expect(await cli.namesAt(helper[2])).toBe('base.txt s.txt')

    await cli.run(['attach', forked.at(-1).id, '--', ...start('Again')])
    expect(JSON.stringify(cli.model.requests.at(-1).body.input)).toMatch(
      /All went well.*Went on.*Forked.*Again/,
    )
    expect(cli.model.rejections).toEqual([])
  })
})
