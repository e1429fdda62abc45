import { once } from 'node:events'
import { createServer } from 'node:http'
import { call, scripted, until } from '@anabranch/testkit'
import { standIns } from '@anabranch/workers/testing'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { over, write } from '../compare/compare.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'
import { bash, forked, plan } from './merge/merge.fixture.ts'

const FILES = { '.gitignore': '.env\ninstalled\n', '.env': 'A=1\n', 'package.json': '{}\n' }

function useStandIns() {
  const tools = standIns()
  for (const [name, value] of Object.entries(tools.env)) vi.stubEnv(name, value)
  return tools
}

describe.runIf(RUNNERS.includes('overlay'))('with workers', () => {
  test('forks work in pods with no approval, and their merge passes the check there', async () => {
    const tools = useStandIns()
    const options = {
      workers: 'kubernetes:2',
      autoApprove: false,
      sendIgnored: true,
      setup: 'cp package.json installed',
      check: 'test -f installed -a -f .env',
    }
    const tasks = { a: plan('A.', bash('cp .env a')), b: plan('B.', bash('cp installed b')) }
    const { app, root, merge, a, b } = await forked(FILES, tasks, { options })
    expect(await merge(root, [a, b], { awaitCheck: true })).toMatchObject({
      state: 'landed',
      check: { passes: 1 },
    })
    expect(app.filesAt(root.id)).toMatchObject({ a: 'A=1\n', b: '{}\n' })
    expect(tools.running()).toHaveLength(2)
    await app.engine.close()
    expect(tools.running()).toEqual([])
  })

  test('repeats run side by side, and a bisect tries several steps at once', async () => {
    useStandIns()
    const states = Array.from({ length: 12 }, (_, index) => `${index < 7 ? 'good' : 'bad'} ${index}`)
    const respond = scripted({ Work: [...states.map((state) => write('state', state)), 'Done.'] })
    const app = await harness({ files: { state: 'good' }, respond })
    const branch = await app.run('Work', { options: { workers: 'kubernetes:2', network: true } })
    const found = await over(app, app.engine.compare.bisect(branch.id, { command: 'grep -q good state' }))
    const writes = app.log(branch.id).filter(({ kind }) => kind === 'tool')
    expect(found.finding).toMatchObject({ kind: 'broke', step: writes[7].id })

    // Nobody is answered until four have asked.
    const waiting = []
    const server = createServer((_, response) => waiting.push(response)).listen(0, '127.0.0.1')
    await once(server, 'listening')
    onTestFinished(() => void server.close())
    const command = `node -e 'fetch("http://127.0.0.1:${server.address().port}")'`
    const job = app.engine.compare.check({ steps: [branch.head], command, repeat: 4 })
    await until(() => waiting.length === 4)
    for (const response of waiting) response.setHeader('connection', 'close').end()
    expect((await over(app, job)).checked).toMatchObject([{ check: { runs: 4, passes: 4 } }])
  })

  test("a provider's key is not sent to a cluster, under any name", async () => {
    const tools = useStandIns()
    const app = await harness({
      files: FILES,
      respond: scripted({ Work: [call(...bash('echo $MINE')), 'Done.'] }),
    })
    vi.stubEnv('MINE', app.environment.anthropic.apiKey)
    const branch = await app.run('Work', { options: { workers: 'kubernetes:1', env: ['MINE'] } })
    expect(JSON.stringify([branch, app.log(branch.id), app.model.requests.at(-1).body])).toContain(
      'never sent to a cluster',
    )
    expect(tools.calls()).toEqual([])
  })

  test('a terminal opens in a container, and what is typed there becomes a step', async () => {
    useStandIns()
    const app = await harness({ files: FILES, respond: () => 'Done.' })
    const branch = await app.run('Begin', { options: { image: 'any' } })
    const view = await app.engine.terminals.open(branch.id, { columns: 100, rows: 30 })
    const { attach, write } = app.engine.terminals.get(view.id)
    const screen = []
    attach({ send: async ({ text }) => void screen.push(text), close() {} })
    await until(() => screen.join('').includes('$ '))
    write({ type: 'input', text: 'stty size > size; exit 7\r' })
    await until(() => view.ended)
    expect([view.exitCode, app.filesAt(branch.id).size]).toEqual([7, '30 100\n'])
  })

  test("in a container, the proxy refuses hosts and a service's log is masked", async () => {
    useStandIns()
    vi.stubEnv('TOKEN', 'made-up-token')
    const turns = [
      call(...bash('git ls-remote http://refused.example/app')),
      call('bash', { command: 'echo up $TOKEN; echo ready; sleep 600', background: true, ready: 'ready' }),
      'Done.',
    ]
    const app = await harness({ files: FILES, respond: scripted({ Work: turns }) })
    const branch = await app.run('Work', { options: { image: 'any', env: ['TOKEN'] } })
    const [refused, served] = app.log(branch.id).filter(({ kind }) => kind === 'tool')
    expect(refused.detail.notices).toContainEqual(expect.objectContaining({ host: 'refused.example' }))
    const log = Buffer.from(app.kernel.store.objects.read(served.detail.output)).toString()
    expect(log).toMatch(/^up .*TOKEN.*\nready\n$/)
    expect(log).not.toContain('made-up-token')
  })
})
