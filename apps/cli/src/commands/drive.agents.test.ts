// The built command starts the real programs, from a caller whose variables the server does not have.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AGENT_MODELS, agentVariables, hasPinnedAgents, scripted, think, until } from '@anabranch/testkit'
import { spawn } from '@lydell/node-pty'
import { describe, expect, it, onTestFinished } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'
import { PROGRAMS, setUp } from './record.fixture.ts'

const sent = ({ usage }) => usage.input + usage.cacheRead + usage.cacheWrite

describe.skipIf(!hasPinnedAgents()).each(Object.keys(PROGRAMS))('driving %s', (agent) => {
  const { shell, start, interactive } = PROGRAMS[agent]
  const tool = agent === 'codex' ? 'exec_command' : 'Bash'
  const choice =
    agent === 'codex' ? ['-c', 'model_reasoning_effort=high'] : ['--model=sonnet', '--effort=high']
  const scripts = {
    First: [[think('Hm.'), shell('echo a > a.txt')], shell('echo b > b.txt'), 'Done.'],
    Second: [shell('ls > seen.txt'), 'Listed.'],
    Typed: ['Here.\n```json\n{"n": 2}\n```'],
  }

  it('takes --agent on run and fork and in a script, and says what it cost', async () => {
    const cli = await commandLine({ models: AGENT_MODELS, respond: scripted({ Hello: ['Hi.'] }) })
    await cli.serve()
    const env = agentVariables(cli.model, { project: cli.project })
    const ran = await cli.run(['run', 'Hello', '--agent', agent], { env })
    expect(ran.status, ran.stderr).toBe(0)
    expect(ran.stdout + ran.stderr).toMatch(agent === 'codex' ? /[\d,]+ tokens/ : /\$[\d.]+ at list price/)

    const [{ id: run }] = (await cli.json(['runs'])).value
    const [{ head }] = (await cli.json(['branches', run])).value
    const forked = await cli.json(['fork', head, 'Hello again', '--agent', 'builtin', '--agent', agent], {
      env,
    })
    expect(forked.value).toMatchObject(
      ['builtin', agent].map((agent) => ({ agent, result: { summary: 'Hi.' } })),
    )

    const script = `const root = await agent('Hello', { agent: '${agent}', fork: true })
      console.log(await root.fork('Hello again'))`
    writeFileSync(join(cli.project, 'flow.mjs'), script)
    const before = cli.model.requests.length
    const scriptRun = await cli.run(['script', 'flow.mjs'], { env })
    expect(scriptRun.stdout, scriptRun.stderr).toContain('Hi.')
    expect(cli.model.requests.slice(before).map(({ toolNames }) => toolNames.includes(tool))).toEqual([
      true,
      true,
    ])

    const missing = await cli.run(['run', 'Hello', '--agent', agent])
    expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install -g') })
  })

  it.each(['headless', 'in a terminal'])(
    'forks a session that was recorded %s, with its tools and its cache',
    async (how) => {
      const cli = await setUp(agent, scripts, { runner: 'overlay' })
      if (how === 'headless') await cli.record([...choice, ...start('First')])
      else {
        const args = [BIN, 'record', agent, '--', ...choice, ...interactive('First')]
        const terminal = spawn(process.execPath, args, {
          cwd: cli.project,
          env: cli.env,
          cols: 120,
          rows: 40,
        })
        onTestFinished(() => terminal.kill())
        await until(async () => (await cli.graph()).branches[0]?.status === 'ended')
      }
      const { steps } = await cli.graph()
      const parent = cli.model.requests.find(
        ({ toolResults, toolNames }) => toolResults.length > 0 && toolNames.includes(tool),
      )
      const before = cli.model.requests.length
      const step = steps.find(({ kind }) => kind === 'tool')
      const {
        value: [fork],
      } = await cli.json(['fork', step.id, 'Second'])
      expect(fork).toMatchObject({ agent, result: { verdict: 'done', summary: 'Listed.' } })
      expect(await cli.namesAt({ id: fork.head })).toBe('a.txt base.txt seen.txt')
      const first = cli.model.requests[before]
      expect(first.body.tools).toEqual(parent.body.tools)
      expect(first.usage.cacheRead).toBeGreaterThan(0.95 * sent(parent))

      // The log does not list the tools yet at these, nor at the first of them the model.
      const askedBy = ({ body }) => [body.model, body.output_config ?? body.reasoning, body.tools]
      for (const early of steps.slice(0, 2)) {
        const count = cli.model.requests.length
        const { value } = await cli.json(['fork', early.id, 'Second'])
        await cli.json(['fork', value[0].head, 'Second'])
        const requests = cli.model.requests.slice(count)
        expect(requests.map(askedBy)).toEqual(Array(4).fill(askedBy(parent)))
        expect(requests[2].usage.cacheRead).toBe(sent(requests[1]))
      }
      // In auto mode Claude Code tries an undocumented parameter, and goes on without it.
      expect(cli.model.rejections.filter(({ message }) => !message.startsWith('safeguards'))).toEqual([])

      const body = {
        variants: [{ prompt: 'Typed' }],
        options: { schema: { type: 'object', required: ['n'] } },
      }
      const [{ id }] = await cli.api('POST /steps/:step/forks', { params: { step: step.id }, body })
      const typed = await until(
        async () => (await cli.graph()).branches.find((each) => each.id === id).result,
      )
      expect(typed).toMatchObject({ verdict: 'done', output: { n: 2 } })
    },
  )
})
