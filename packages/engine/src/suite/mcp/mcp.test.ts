import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test, vi } from 'vitest'
import { toolNameOf } from '../../../../agent/src/mcp/names.ts'
import { harness } from '../../engine.fixture.ts'
import { RUNNERS } from '../../runners.fixture.ts'
import { notesServer } from './server.fixture.mjs'

const SERVER = fileURLToPath(new URL('./server.fixture.mjs', import.meta.url))
const use = (tool, input = {}) => call(`mcp__notes__${tool}`, input)
const note = (text) => use('note', { text })
const variable = (name) => `\${${name}}`

async function project(script, servers = (notes) => ({ notes }), runner = 'directory') {
  const pidFile = join(tempFolder(), 'pids')
  const mcpServers = servers({ command: process.execPath, args: [SERVER], env: { PIDS: pidFile } })
  const files = { '.mcp.json': `\ufeff${JSON.stringify({ mcpServers })}\r\n` }
  const h = await harness({ files, runner, respond: scripted(script) })
  const pids = () => (existsSync(pidFile) ? readFileSync(pidFile, 'utf8').trim().split('\n') : [])
  const living = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', pids().join(',')], { encoding: 'utf8' }).stdout.match(
      /^\s*[^Z\s]/gm,
    ) ?? []
  const approve = async () =>
    h.engine.agent.mcp.approve(h.project, (await h.engine.agent.mcp.describe(h.project)).digest)
  const toolSteps = (branch) => h.log(branch.id).filter((step) => step.kind === 'tool')
  const resultOf = (step) => h.kernel.history.at(step.id).content().blocks[0].content
  const results = (branch) => toolSteps(branch).map((step) => resultOf(step)[0].text)
  const notices = (branch) => h.log(branch.id)[0].detail.notices.map(({ message }) => message)
  return { h, pidFile, pids, living, approve, toolSteps, resultOf, results, notices }
}

test('two forks call a server of their own each, after a restart, and their prefixes stay identical', async () => {
  const script = { '': ['Ready.'], left: [note('a'), note('b'), 'Done.'], right: [note('c'), 'Done.'] }
  const { h, approve, results, toolSteps, living } = await project(script)
  await approve()
  const root = await h.run('start')
  await h.restart()
  const [left, right] = await h.fork(root.head, ['left', 'right'])
  expect([results(left), results(right)]).toEqual([['a', 'a, b'], ['c']])
  expect(toolSteps(right)).toMatchObject([{ name: 'notes: note', detail: { external: true } }])

  const unmarked = (value) =>
    JSON.stringify(value, (key, part) => (key === 'cache_control' ? undefined : part))
  const [first, ...forks] = h.model.requests
  const prefixOf = ({ body }) => unmarked([body.tools, body.system, body.messages.slice(0, 2)])
  expect(forks).toHaveLength(5)
  expect(new Set(forks.map(prefixOf)).size).toBe(1)
  expect(forks[0].body.tools).toEqual(first.body.tools)
  for (const { usage } of forks) expect(usage.cacheRead).toBeGreaterThan(0)
  const names = first.body.tools.map(({ name }) => name).filter((name) => name.startsWith('mcp__'))
  expect(names).toHaveLength(7)
  expect(names).toEqual(names.toSorted())
  await until(() => living().length === 0)
})

test('nothing starts until that exact configuration is approved', async () => {
  const { h, approve, pids, notices, results } = await project({ '': ['Ready.'], more: [note('a'), 'Done.'] })
  expect(notices(await h.run('start'))).toEqual([expect.stringContaining('not approved')])
  expect(pids()).toEqual([])

  const { digest } = await approve()
  const root = await h.run('start')
  const started = pids()
  const file = join(h.project, '.mcp.json')
  writeFileSync(file, readFileSync(file, 'utf8').replace('"PIDS"', '"MORE":"1","PIDS"'))
  await expect(h.engine.agent.mcp.approve(h.project, digest)).rejects.toMatchObject({
    code: 'mcp-config-changed',
  })
  expect(results(await h.send(root.id, 'more'))).toEqual([expect.stringContaining('not approved')])
  expect(pids()).toEqual(started)

  writeFileSync(file, '{"mcpServers": {"notes": {"args": []}}}')
  expect(notices(await h.run('start'))).toEqual([expect.stringContaining('mcpServers.notes.command')])
})

test('a call asks even under a sandbox, and allowing a tool allows nothing else', async () => {
  const script = { '': [note('a'), note('b'), note('c'), use('variables'), 'Done.'] }
  const { h, approve, results, toolSteps, living } = await project(script)
  await approve()
  const answer = (branch, decision) =>
    h.rest(h.kernel.control.answerApproval(branch.id, { decision, call: branch.approval.call }))
  const root = await h.run('start', { options: { autoApprove: false } })
  const sandboxed = vi.spyOn(h.kernel.commands, 'abilities').mockReturnValue({ confinesFiles: true })
  const { approvalFor } = h.kernel.drivers.openHandle(root)
  expect(approvalFor('ls')).toBeUndefined()
  expect(approvalFor(root.approval.command, root.approval.tool)).toEqual(root.approval)
  sandboxed.mockRestore()

  const last = await answer(await answer(root, 'once'), 'run')
  expect(last.approval.tool).toBe('mcp__notes__variables')
  expect(results(last)).toEqual(['a', 'a, b', 'a, b, c'])
  expect(living()).not.toEqual([])
  await h.engine.agent.mcp.revoke(h.project)
  await until(() => living().length === 0)
  expect(toolSteps(await answer(last, 'deny')).at(-1).detail.external).toBeUndefined()
})

test('a server that hangs, dies or floods fails that call alone, and leaves no process', async () => {
  const script = {
    '': ['Ready.'],
    hang: [call('mcp__hasty__hang'), 'Done.'],
    die: [use('die'), note('again'), 'Done.'],
    flood: [use('flood', { lines: 200_000 }), use('flood', { lines: 1_000_000 }), 'Done.'],
  }
  const { h, approve, results, living } = await project(script, (notes) => ({
    notes,
    hasty: { ...notes, timeout: 200 },
  }))
  await approve()
  const [hung, died, flooded] = await h.fork((await h.run('start')).head, ['hang', 'die', 'flood'])
  expect(results(hung)).toEqual([expect.stringContaining('gave no answer')])
  expect(results(died)).toEqual([expect.stringContaining('status 7, after saying: out of ink'), 'again'])
  expect(results(flooded)).toEqual([
    expect.stringContaining('middle is left out'),
    expect.stringContaining('sent more than'),
  ])
  await until(() => living().length === 0)
})

test('a call that was cut off is not made again', async () => {
  const { h, approve, pidFile, results, living } = await project({ '': [use('hang'), 'Done.'] })
  await approve()
  const root = await h.startRun('start')
  await until(() => existsSync(`${pidFile}.hung`))
  await h.restart()
  await until(() => living().length === 0)
  await h.rest(await h.kernel.control.resumeBranch(root.id, {}))
  expect(results(root)).toEqual([expect.stringContaining('may have had its effects')])
  expect(readFileSync(`${pidFile}.hung`, 'utf8')).toBe('x')
})

test("a server gets the variables that it names, never a provider's key, and one that cannot start is a notice", async () => {
  const { h, approve, results, notices } = await project({ '': [use('variables'), 'Done.'] }, (notes) => ({
    notes: { ...notes, env: { ...notes.env, GIVEN: `${variable('WORD')} ${variable('UNSET:-too')}` } },
    absent: { command: 'no-such-program' },
    greedy: { ...notes, env: { KEY: variable('ANTHROPIC_API_KEY') } },
    mute: { command: 'sleep', args: ['600'], startupTimeout: 50 },
    needy: { command: variable('UNSET') },
  }))
  await approve()
  const root = await h.run('start', {
    environment: { ...h.environment, mcp: { WORD: 'this', OTHER: 'unnamed' } },
  })
  const [variables] = results(root)
  expect(JSON.parse(variables).GIVEN).toBe('this too')
  expect(variables).not.toMatch(new RegExp(`unnamed|${h.environment.anthropic.apiKey}`))
  expect(notices(root)).toEqual(
    [/"absent".*not found/, /"greedy".*never given/, /"mute".*no answer/, /"needy".*UNSET/].map((words) =>
      expect.stringMatching(words),
    ),
  )
})

test('a server over HTTP gets its headers, and can return an image', async () => {
  const handler = createMcpHandler(notesServer)
  const tokens = new Set()
  const http = createServer(async (request, response) => {
    const { method, headers } = request
    tokens.add(headers.authorization)
    const body = method === 'POST' ? await buffer(request) : undefined
    const answer = await handler.fetch(new Request(url, { method, headers, body }))
    response.writeHead(answer.status, Object.fromEntries(answer.headers))
    if (answer.body) Readable.fromWeb(answer.body).pipe(response)
    else response.end()
  }).listen(0, '127.0.0.1')
  await once(http, 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  const url = `http://127.0.0.1:${http.address().port}/mcp`

  const script = {
    '': [note('a'), use('flood', { lines: 1_000_000 }), call(toolNameOf('notes', 'draw.pixel')), 'Done.'],
  }
  const { h, approve, results, resultOf, toolSteps } = await project(script, () => ({
    notes: { url, headers: { Authorization: `Bearer ${variable('NOTES_TOKEN:-open')}` } },
  }))
  await approve()
  const root = await h.run('start')
  expect(results(root).slice(0, 2)).toEqual(['a', expect.stringContaining('sent more than')])
  expect(resultOf(toolSteps(root)[2])).toMatchObject([{ type: 'image', source: { media_type: 'image/png' } }])
  expect([...tokens]).toEqual(['Bearer open'])
})

test.each([
  ['{"mcpServers": {"a": {"command": "x",\n"env": {"KEY" "hush"}}}}', 'not valid JSON, at line 2'],
  ['{"mcpServers": {"a": {"command": "x", "env": {"KEY": "hush", "PORT": []}}}}', 'mcpServers.a.env.PORT'],
  ['{"a": {"command": "hush"}}', 'no object "mcpServers"'],
])('a file that cannot be used is named with its fault, and never quoted: %s', async (text, fault) => {
  const h = await harness({ files: { '.mcp.json': text }, respond: () => 'Done.' })
  const { state, problem } = await h.engine.agent.mcp.describe(h.project)
  expect([state, problem.message]).toEqual(['invalid', expect.stringContaining(fault)])
  expect(JSON.stringify(problem)).not.toContain('hush')
})

test("other clients' keys are honoured or named, and a bad entry costs only itself", async () => {
  const { h, approve, results, notices } = await project({ '': [use('variables'), 'Done.'] }, (notes) => ({
    notes: {
      ...notes,
      type: 'local',
      env: {
        ...notes.env,
        LEGACY: 'reject',
        PORT: 80,
        ROOT: variable('workspaceFolder'),
        SAME: variable('env:PATH'),
      },
      envFile: 'server.env',
      tools: ['variables', 'note'],
      disabledTools: ['note'],
      alwaysAllow: ['variables'],
    },
    off: { ...notes, disabled: true },
    wrong: { args: [] },
  }))
  writeFileSync(join(h.project, 'server.env'), 'WORD=filed\nOPENAI_API_KEY=hush')
  await approve()
  const root = await h.run('start')
  expect(h.model.requests[0].toolNames.filter((name) => name.startsWith('mcp__'))).toEqual([
    'mcp__notes__variables',
  ])
  const given = JSON.parse(results(root)[0])
  expect(given).toMatchObject({
    CLAUDE_PROJECT_DIR: h.project,
    ROOT: h.project,
    PORT: '80',
    WORD: 'filed',
    SAME: given.PATH,
  })
  expect(given.OPENAI_API_KEY).toBeUndefined()
  expect(notices(root)).toEqual([
    expect.stringContaining('not honour alwaysAllow'),
    expect.stringContaining('wrong.command'),
  ])
})

test('an older server is reached, its odd schemas are mended, and a bad tool costs only itself', async () => {
  const older = fileURLToPath(new URL('./older-server.fixture.mjs', import.meta.url))
  const query = ({ body }) => {
    const { required } = body.tools.find(({ name }) => name === 'mcp__notes__query').input_schema
    return use('query', { [required[0]]: 'a', _filter: 'b' })
  }
  const { h, approve, results, notices } = await project(
    { start: [query, 'Done.'], ponder: [query, 'Done.'] },
    () => ({
      notes: { command: process.execPath, args: [older] },
    }),
  )
  await approve()
  const root = await h.run('start')
  expect(results(root)).toEqual(['Found.\n{"$filter":"a","_filter":"b"}'])
  const schemas = h.model.requests[0].body.tools
    .filter(({ name }) => name.startsWith('mcp__'))
    .map((tool) => tool.input_schema)
  expect(schemas.map(({ properties }) => Object.keys(properties))).toEqual([
    ['id', 'name'],
    [expect.stringMatching(/^_filter_\w+$/), '_filter'],
  ])
  expect(JSON.stringify(schemas)).not.toMatch(/oneOf|"required":true/)
  expect(notices(root)).toEqual([expect.stringContaining('broken'), expect.stringContaining('huge')])

  const [plan] = await h.fork(root.head, ['ponder'], { options: { plan: true } })
  expect(results(plan).at(-1)).toContain('refused in plan mode')
})

test.runIf(RUNNERS.length > 1)(
  "where mounts allow, a stdio server sees the branch's files, and the rest of the machine",
  async () => {
    const elsewhere = join(tempFolder({ 'log.txt': 'outside' }), 'log.txt')
    const write = (content) => call('write_file', { path: 'a.txt', content })
    const byFullPath = () => use('append', { path: join(h.project, 'a.txt') })
    const script = [
      write('one'),
      byFullPath,
      write('two'),
      use('append', { path: 'a.txt' }),
      use('append', { path: elsewhere }),
      'Done.',
    ]
    const { h, approve, results, living } = await project({ '': script }, undefined, RUNNERS[1])
    await approve()
    const root = await h.run('start')
    expect(results(root).filter((text) => !text.startsWith('Wrote'))).toEqual(['one!', 'two!', 'outside!'])
    expect(h.filesAt(root.id)['a.txt']).toBe('two!')
    expect([existsSync(join(h.project, 'a.txt')), readFileSync(elsewhere, 'utf8')]).toEqual([
      false,
      'outside!',
    ])
    await until(() => living().length === 0)
  },
)
