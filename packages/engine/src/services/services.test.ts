import { resolveBranch } from '@anabranch/graph'
import { call, scripted, until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'

const WATCHER = `const fs = require('fs')
fs.watch('page', () => console.log('now', fs.readFileSync('page', 'utf8')))
require('net').createServer().listen(process.env.PORT ?? 3000, () => console.log('listening'))`

const bash = (command, input) => call('bash', { command, ...input })
const service = (action, input) => call('service', { action, ...input })
const START = bash('node watch.cjs', { background: true, name: 'web', ready: 'listening' })

async function serving(runner, scripts = {}, calls = []) {
  const respond = scripted({ Serve: [START, ...calls, 'Done.'], ...scripts })
  const app = await harness({ runner, respond, files: { 'watch.cjs': WATCHER, page: 'old' } })
  const branch = await app.run('Serve.')
  const record = ({ id } = branch) => resolveBranch(app.kernel, id)
  return {
    app,
    branch,
    record,
    told: () => app.model.requests.at(-1).toolResults.map(({ text }) => text),
    list: (which) => app.engine.services.listServices(record(which)),
    log: async () => (await app.engine.services.readServiceLog(record(), 'web')).text,
  }
}

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('the model starts, lists, waits for, reads and stops a service, and reads what it left in $TMPDIR', async () => {
    const calls = [
      call('write_file', { path: 'page', content: 'new' }),
      service('wait', { text: 'now new' }),
      service('wait', { text: 'never', timeout: 0.01 }),
      service('list'),
      bash('echo saved > $TMPDIR/note; exit 3', { background: true, name: 'brief' }),
      call('read_file', { path: '$TMPDIR/note' }),
      service('stop', { name: 'web' }),
      service('read', { name: 'other' }),
    ]
    const { told, branch } = await serving(runner, {}, [calls])
    expect(told().slice(-7)).toEqual([
      expect.stringMatching(/now new\s+\[Service web: running on port \d+\]$/),
      expect.stringContaining('It was not ready within'),
      expect.stringMatching(/^Service web: running on port \d+\n {2}node watch.cjs$/),
      '[Service brief: exited with status 3. It has ended]',
      '1\tsaved\n',
      expect.stringContaining('[Service web: stopped]'),
      expect.stringContaining('This branch has: web, brief.'),
    ])
    expect(branch.hasServices).toBeUndefined()
  })

  test('a fork is told that its service restarted, and its merge and the undo reach the running one', async () => {
    const { app, branch, told, log, list } = await serving(runner, {
      Edit: [bash('printf merged > page'), 'Done.'],
    })
    const [fork] = await app.fork(branch.head, ['Edit.'])
    expect(told().at(-1)).toMatch(/started again.*memory: web\./)
    expect(await list(fork)).toMatchObject([{ name: 'web', status: 'running' }])
    await app.engine.merges.start(branch.id, { sources: [fork.id] })
    await until(async () => (await log()).includes('now merged'))
    await app.kernel.operations.undoOperation({ run: branch.run })
    await until(async () => (await log()).includes('now old'))
  })

  test('after a restart a service is idle until it is needed, and one that the user stopped stays so', async () => {
    const { app, branch, record, told, list } = await serving(runner, { Again: [service('list'), 'Done.'] })
    expect(branch.hasServices).toBe(true)
    await app.restart()
    expect(await list()).toMatchObject([{ name: 'web', status: 'idle' }])
    const [fork] = await app.fork(branch.head, ['Again.'])
    expect(told().at(-1)).toContain('Service web: running on port')
    expect(await app.engine.services.stopService(record(fork), 'web')).toMatchObject([{ status: 'stopped' }])
    expect(await app.engine.services.stopService(record(), 'web')).toEqual([])
    for (const { id } of [branch, fork])
      expect(app.log(id).at(-1)).toMatchObject({ kind: 'edit', name: 'You stopped web' })
    await app.restart()
    expect([await list(), await list(fork)]).toEqual([[], []])
    await expect(app.engine.services.stopService(record(), 'web')).rejects.toMatchObject({
      code: 'unknown-service',
    })
  })
})
