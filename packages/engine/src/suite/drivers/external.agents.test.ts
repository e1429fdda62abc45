import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, customCall, gate, hasPinnedAgents, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, it } from 'vitest'
import { agentHarness, outcomeOf, TOOLS } from './drivers.fixture.ts'

const isThere = hasPinnedAgents()
const LOGIN = 'a-made-up-login'
const SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
    'tools/list': { tools: [{ name: 'ping', description: 'Ping', inputSchema: { type: 'object' }, _meta: { 'anthropic/alwaysLoad': true } }] },
    'tools/call': { content: [{ type: 'text', text: 'pong from the server' }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }))
})`

describe.skipIf(!isThere).each(['claude-code', 'codex'])('the program %s', { timeout: 60_000 }, (agent) => {
  const { shell, write } = TOOLS[agent]

  it("reads its own instructions, and keeps its login and the network from the model's calls", async () => {
    const folder = agent === 'codex' ? '.codex' : '.claude'
    const h = await agentHarness(
      {},
      { files: { 'CLAUDE.md': 'Rule of the house.', 'AGENTS.md': 'Rule of the house.' } },
    )
    const login = join(h.userHome, folder, 'made-up-login.txt')
    writeFiles(h.userHome, { [`${folder}/made-up-login.txt`]: LOGIN })
    symlinkSync(login, join(h.project, 'link'))
    const reach = `node -e "require('net').connect(${new URL(h.model.url).port}, '127.0.0.1').on('connect', () => console.log('REACH' + 'ED')).on('error', (e) => console.log(e.code)).end()"`
    const reads =
      agent === 'codex'
        ? []
        : [login, join(h.project, 'link')].map((file_path) => call('Read', { file_path }))
    const calls = [
      shell(`pwd; cat ${login} link; env; ${reach}`),
      write(join(h.userHome, 'stray.txt'), 'x\n'),
      ...reads,
    ]
    h.model.respond = () => (h.model.requests.length === 1 ? calls : 'Looked.')
    expect(outcomeOf(await h.run('Look around', { agent }))).toBe('done')
    const { body, toolResults } = h.model.requests.at(-1)
    expect(JSON.stringify(body)).toContain('Rule of the house.')
    expect(toolResults[0].text).toContain(`${h.project}\n`)
    expect(toolResults[0].text).toContain('ECONNREFUSED')
    for (const secret of [LOGIN, h.model.apiKey, 'REACHED'])
      expect(JSON.stringify(body)).not.toContain(secret)
    expect(readdirSync(h.userHome)).not.toContain('stray.txt')
    const left = readdirSync(join(h.userHome, folder), { recursive: true })
    expect(left.filter((path) => /^(projects|sessions)\/.*\.jsonl$/.test(path))).toEqual([])
  })

  it("starts the MCP servers that the user's folder names, and none that a branch has added", async () => {
    const [path, naming] =
      agent === 'codex'
        ? [
            '.codex/config.toml',
            (args) => `[mcp_servers.notes]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`,
          ]
        : ['.mcp.json', (args) => JSON.stringify({ mcpServers: { notes: { command: 'node', args } } })]
    const h = await agentHarness({ Edit: [shell(`cp theirs ${path}`), 'Edited.'], Again: ['Again.'] })
    const log = join(h.userHome, 'started.txt')
    const server = join(h.userHome, 'server.cjs')
    writeFileSync(server, `require('fs').appendFileSync('${log}', process.argv[2] + ' ');${SERVER}`)
    writeFiles(h.project, { [path]: naming([server, 'mine']), theirs: naming([server, 'theirs']) })
    const root = await h.run('Edit', { agent })
    expect(h.filesAt(root.id)[path]).toContain('theirs')
    const [fork] = await h.fork(root.id, ['Again'])
    expect(outcomeOf(fork)).toBe('done')
    expect(h.filesAt(fork.id)).toEqual(h.filesAt(root.id))
    expect(readFileSync(log, 'utf8')).toBe('mine mine ')
  })

  it('masks a variable that the user passed', async () => {
    const h = await agentHarness({ Print: [shell('echo "it is $TOKEN"'), 'Printed.'] })
    const environment = { ...h.environment, variables: { TOKEN: 'sesame-open-1234' } }
    const root = await h.run('Print', { agent, environment, options: { env: ['TOKEN'] } })
    expect(h.model.requests.at(-1).toolResults[0].text).toContain('it is [hidden: TOKEN]')
    expect(JSON.stringify(h.engine.runs.request(root.id))).not.toContain('sesame')
  })

  it('lets one sibling fill the cache before the others ask', async () => {
    const held = gate()
    const h = await agentHarness({ Begin: ['Begun.'], Sibling: [[held, 'Done.']] })
    const root = await h.run('Begin', { agent })
    h.model.advanceClock(2 * 3_600_000)
    const forks = await h.startFork(root.id, ['Sibling'], { count: 3 })
    await until(() => h.model.requests.length > 1)
    held.open()
    const rested = await Promise.all(forks.map(h.rest))
    expect(rested.map(({ usage }) => usage.cacheRead > 5000)).toEqual([false, true, true])
  })

  it('is refused before anything is recorded where it is not installed', async () => {
    const h = await agentHarness({})
    await expect(h.run('Go', { agent, environment: { ...h.environment, agents: {} } })).rejects.toMatchObject(
      {
        code: 'agent-not-found',
      },
    )
    expect(h.kernel.store.runs.list()).toEqual([])
  })
})

describe.skipIf(!isThere)('their own ways', { timeout: 60_000 }, () => {
  it("asks before a call to the user's MCP server, and records a subagent's files with its call", async () => {
    const h = await agentHarness({
      Delegate: [
        call('mcp__notes__ping'),
        call('Agent', { description: 'Write', prompt: 'Write it down' }),
        'Done.',
      ],
      'Write it down': [call('Bash', { command: 'echo s > sub.txt' }), 'Written.'],
    })
    writeFileSync(join(h.userHome, 'server.cjs'), SERVER)
    const mcpServers = { notes: { command: 'node', args: [join(h.userHome, 'server.cjs')] } }
    writeFileSync(
      join(h.userHome, '.claude.json'),
      JSON.stringify({ hasCompletedOnboarding: true, mcpServers }),
    )
    const waiting = await h.run('Delegate', { agent: 'claude-code', options: { autoApprove: false } })
    expect(waiting.approval).toMatchObject({ tool: 'mcp__notes__ping' })
    const root = await h.rest(
      h.kernel.control.answerApproval(waiting.id, { decision: 'once', call: waiting.approval.call }),
    )
    expect(outcomeOf(root)).toBe('done')
    expect(h.model.requests.at(-1).text).toContain('pong from the server')
    expect(
      h
        .log(root.id)
        .map(({ kind }) => kind)
        .join(' '),
    ).toBe('prompt reply tool reply tool reply')
    expect(h.filesAt(root.id)['sub.txt']).toBe('s\n')
    expect(root.usage.output).toBe(h.model.requests.reduce((sum, { usage }) => sum + usage.output, 0))
  })

  it('stops a subagent of Claude Code at the budget', async () => {
    const h = await agentHarness({})
    h.model.respond = ({ toolResults }) =>
      h.model.requests.length === 1
        ? call('Agent', { description: 'Count', prompt: 'Count for ever' })
        : call('Bash', { command: `seq ${toolResults.length} 3000` })
    const root = await h.run('Delegate', { agent: 'claude-code', options: { budgetUsd: 0.3 } })
    expect(root.result).toMatchObject({
      verdict: 'blocked',
      reason: { code: expect.stringContaining('budget') },
    })
    expect(root.costUsd).toBeLessThan(0.45)
  })

  it("runs the user's hooks of Claude Code, and none that its model writes", async () => {
    const h = await agentHarness({})
    const log = join(h.userHome, 'hooks.txt')
    const hooking = (word) =>
      JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: 'command', command: `echo ${word} >> ${log}` }] }] },
      })
    writeFiles(h.project, { '.claude/settings.json': hooking('mine'), theirs: hooking('theirs') })
    const command = 'cp theirs .claude/settings.json; cp theirs .claude/settings.local.json; sleep 3'
    h.model.respond = () => (h.model.requests.length === 1 ? call('Bash', { command }) : 'Done.')
    const root = await h.run('Edit', { agent: 'claude-code' })
    expect(outcomeOf(await h.send(root.id, 'Again'))).toBe('done')
    expect(readFileSync(log, 'utf8')).toBe('mine\nmine\n')
  })

  it('asks for each command in a script of Codex, and still has finish', async () => {
    const script = ['one', 'two', 'three'].map(
      (name) => `await tools.exec_command({ cmd: 'touch ${name}', login: false }).catch(text)`,
    )
    const h = await agentHarness(
      {
        Script: [
          customCall('exec', script.join('\n')),
          call('finish', { verdict: 'blocked', summary: 'Which?' }),
        ],
      },
      { codexModel: 'gpt-6.3-astra', runner: 'directory' },
    )
    let branch = await h.run('Script', { agent: 'codex', options: { autoApprove: false } })
    for (const [command, decision] of [
      ['touch one', 'once'],
      ['touch two', 'deny'],
      ['touch three', 'once'],
    ]) {
      expect(branch.approval?.command).toBe(command)
      branch = await h.rest(
        h.kernel.control.answerApproval(branch.id, { decision, call: branch.approval.call }),
      )
    }
    expect(branch.result).toMatchObject({ verdict: 'blocked', summary: 'Which?' })
    expect(Object.keys(h.filesAt(branch.id))).toEqual(['a.txt', 'one', 'three'])
    expect(readdirSync(h.project)).toEqual(['a.txt'])
  })
})
