import { until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'
import { bash, followPlan, plan, read, write } from '../merge/merge.fixture.ts'
import { resultsOf, storedText } from './access.fixture.ts'

const SECRET = 'tok-9f8e7d6c5b4a'

test('a passed variable reaches commands, checks, forks and execs, and is in nothing shown or stored', async () => {
  const app = await harness({ files: { 'a.txt': 'a' }, respond: followPlan })
  const environment = { ...app.environment, variables: { TOKEN: SECRET, OTHER: 'not passed' } }
  const options = { env: ['TOKEN'], check: 'echo "check $TOKEN"' }
  const inPieces = 'echo "$TOKEN" | cut -c-5 | tr -d "\\n"; sleep 0.1; echo "$TOKEN$OTHER" | cut -c6-'
  const root = await app.run(plan('Done.', bash(inPieces)), { environment, options })
  const [fork] = await app.fork(root.id, [plan('Done.', bash('echo "fork $TOKEN"'))], {
    environment: { ...app.environment, variables: {} },
  })
  expect(resultsOf(app, fork)).toEqual(['[hidden: TOKEN]\n', 'fork [hidden: TOKEN]\n'])
  expect(String(Buffer.from(app.kernel.store.objects.read(root.result.check.output)))).toBe(
    'check [hidden: TOKEN]\n',
  )

  let exec = await app.engine.execs.start({ steps: [root.id], command: inPieces })
  while (!exec.ended) exec = await app.engine.execs.read(exec.id, exec.cursor)
  expect((await app.engine.execs.read(exec.id)).targets[0].output).toBe('[hidden: TOKEN]\n')

  await app.restart()
  expect(storedText(app.home)).toContain('TOKEN')
  expect(storedText(app.home)).not.toContain(SECRET)
  await app.send(root.id, plan('Done.', bash('echo "[$TOKEN]"')))
  expect(resultsOf(app, root).at(-1)).toMatch(/^\[\]\s+\[TOKEN is not set here/)
  await expect(
    app.kernel.control.sendToBranch(root.id, { prompt: 'Go.', options: { env: ['UNSET_NAME'] } }),
  ).rejects.toMatchObject({ code: 'missing-variable' })
})

test('a service gets a passed variable, and its log is masked', async () => {
  const app = await harness({ files: { 'a.txt': 'a' }, respond: followPlan })
  const environment = { ...app.environment, variables: { TOKEN: SECRET } }
  const service = { command: 'echo "$TOKEN up"; sleep 600', background: true, name: 'api', ready: 'up' }
  const root = await app.run(plan('Done.', ['bash', service]), { environment, options: { env: ['TOKEN'] } })
  const log = await app.kernel.workspace.openCheckout(root.id).services.read('api', 0)
  expect(log.text).toBe('[hidden: TOKEN] up\n')
})

test('file tools keep away from hidden files, whose values are masked wherever they turn up', async () => {
  const files = {
    '.gitignore': '.env\n',
    '.env': `API_KEY=${SECRET}\nPORT=3000\n`,
    'apps/web/.env': 'SESSION=nested-value-1\n',
    'keys/id.txt': 'tracked-value-2\n',
    'notes.txt': `key ${SECRET}\n`,
  }
  const app = await harness({ files, respond: followPlan })
  const refused = expect.stringContaining('The user has hidden')
  const calls = [
    [read('.env'), refused],
    [read(`${app.project}/apps/../keys/id.txt`), refused],
    [write('apps/web/.env', ''), refused],
    [['grep', { pattern: 'KEY', path: '.env' }], refused],
    [['grep', { pattern: 'tracked' }], 'No matches.'],
    [['glob', { pattern: '**/*.txt' }], 'notes.txt'],
    [read('notes.txt'), expect.stringContaining('key [hidden: .env]')],
    [write('notes.txt', 'my key [hidden: .env]\n'), expect.stringContaining('that you were not shown')],
    [
      bash('ln -s .env link; cat .env apps/web/.env keys/*'),
      'API_KEY=[hidden: .env]\nPORT=3000\nSESSION=[hidden: apps/web/.env]\n[hidden: keys/id.txt]\n',
    ],
    [read('link'), refused],
    [bash('mv keys/id.txt moved'), '(no output)'],
  ]
  const root = await app.run(plan('Done.', ...calls.map(([call]) => call)), {
    options: { hide: ['.env', 'keys/'] },
  })
  expect(resultsOf(app, root)).toEqual(calls.map(([, result]) => result))

  await app.restart()
  await app.send(root.id, plan('Done.', bash('cat moved')))
  expect(resultsOf(app, root).at(-1)).toBe('[hidden: keys/id.txt]\n')
})

test('a fork that hides a file is not given what another branch read of it', async () => {
  const files = { '.env': `API_KEY=${SECRET}\n`, 'notes.txt': `key ${SECRET}\n` }
  const app = await harness({ files, respond: followPlan })
  const look = plan('Done.', read('notes.txt'), read('.env'), ['grep', { pattern: 'API_KEY' }])
  const root = await app.run(look)
  expect(resultsOf(app, root)[1]).toContain(SECRET)
  for (const fork of await app.fork(root.id, [look, look], { options: { hide: ['.env'] } })) {
    expect(resultsOf(app, fork).slice(3)).toEqual([
      expect.stringContaining('key [hidden: .env]'),
      expect.stringContaining('The user has hidden'),
      'No matches.',
    ])
  }
})

test("the patch of a person's edit is masked for the agent", async () => {
  const app = await harness({ files: { 'keys.txt': 'KEY=earlier-value-1\n' }, respond: followPlan })
  const environment = { ...app.environment, variables: { TOKEN: SECRET } }
  const options = { env: ['TOKEN'], hide: ['keys.txt'] }
  const root = await app.run(plan('Done.'), { environment, options })
  const command = 'echo "$TOKEN" > notes.txt; echo KEY=later-value-2 > keys.txt'
  const { id } = await app.engine.execs.start({ steps: [root.id], command })
  await until(async () => (await app.engine.execs.read(id)).ended)
  await app.engine.execs.keep(id, 0)
  await app.send(root.id, plan('Done.'))
  const { text } = app.model.requests.at(-1)
  expect(text).toContain('-KEY=[hidden: keys.txt]\n+KEY=[hidden: keys.txt]')
  expect(text).toContain('+[hidden: TOKEN]')
})
