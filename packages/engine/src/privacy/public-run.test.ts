import { call, scripted } from '@anabranch/testkit'
import { claudeCodeLog } from '@anabranch/transcripts/fixtures'
import { describe, expect, test } from 'vitest'
import { runners } from '../../../workspace/src/suite/project.fixture.ts'
import { bash, doing, worked, write } from '../apply/apply.fixture.ts'
import { archiveOf, graphOf, importArchive, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { followPlan, plan, read } from '../suite/merge/merge.fixture.ts'
import { exportsOf, using } from './privacy.fixture.ts'

const TOKEN = 'Zq8x7Kw2Lm9vB4nT6yRc1Hd5Fg3Js0Ae'
const PROJECT = {
  '.gitignore': '.env*\nnode_modules/\ndist/\n*.local\n',
  '.env': `NODE_ENV=development\nDB_PASSWORD="hush-hush1"\nDATABASE_URL=postgres://app:hushed99@db/app\nSESSION=${TOKEN}\n`,
  'a.txt': 'a\n',
}
const LEAK = /hush|Zq8x7K|T6yRc1|Js0Ae/

async function expectNoLeak(app, branch) {
  const texts = await exportsOf(app, branch)
  for (const text of texts)
    expect(text.match(new RegExp(`.{0,80}(${LEAK.source}).{0,40}`))?.[0]).toBeUndefined()
  return texts
}

describe.each(runners.all)('with the %s runner', (runner) => {
  test('text that a fork read or printed is in no export of the branch that merged its transcript', async () => {
    const { app, root, byHand } = await worked(PROJECT, [], using(runner))
    const calls = [read('.env'), bash('cat .e*; echo shown'), bash('cut -d= -f2 .env | fold -w 20')]
    const [fork] = await app.fork(root.id, [doing(...calls)])
    await app.engine.merges.start(root.id, { sources: [fork.id], knowledge: 'transcript' })
    await app.send(root.id, 'Go on')
    expect(app.model.requests.at(-1).text).toContain('hush-hush1')
    byHand({ '.env': 'DB_PASSWORD=replaced1\n' })
    for (const text of await expectNoLeak(app, root)) expect(text).toMatch(/left out\]\W+n?shown/)
  })

  test('an ignored file that a command wrote is left out too, even once it is gone', async () => {
    const calls = [
      bash("printf 'KEY=%s-%s1\\n' hu''sh made > made.local"),
      bash('cat *.local'),
      bash('rm *.local'),
    ]
    const { app, root } = await worked(PROJECT, calls, using(runner))
    expect(app.model.requests.at(-1).text).toContain('KEY=hush-made1')
    await expectNoLeak(app, root)
  })
})

test("a check's output, kept output, a child's report, quotations and names hold no ignored text", async () => {
  const respond = scripted({
    Start: [
      call('fork', { tasks: [{ prompt: 'Help' }] }),
      call('bash', { command: 'seq 3000; cat .env; seq 3000' }),
      call('bash', { command: `true ${'x'.repeat(42)} ${TOKEN}` }),
      call('write_file', { path: 'config.js', content: `connect('hushed99')\nlisten()\n` }),
      `${'The session is '.repeat(3)}is ${TOKEN}, and the password \`hush-hush1\`.`,
    ],
    Help: [call('bash', { command: 'grep --color=always -n hu.h .env' }), 'It is hush-hush1.'],
  })
  const app = await harness({ respond, files: PROJECT })
  const root = await app.run('Start', { options: { check: 'cat .env' } })
  expect(app.log(root.id).at(-1).name).toMatch(/Zq8x7K\w*…/)
  for (const text of await expectNoLeak(app, root)) expect(text).toContain('listen()')

  const there = await harness({ respond: () => 'Went on.' })
  await importArchive(there, await archiveOf(app, root.run))
  expect(there.filesAt(root.id)['config.js']).toBe("connect('[ignored text left out]')\nlisten()\n")
})

test('an encoded copy is left out', async () => {
  const { app, root } = await worked(PROJECT, [bash('base64 < .env')])
  const encoded = Buffer.from(PROJECT['.env']).toString('base64').slice(30, 60)
  expect(app.model.requests.at(-1).text).toContain(encoded)
  for (const text of await exportsOf(app, root)) expect(text).not.toContain(encoded)
})

test('dependencies, build output and ordinary values take nothing from other text', async () => {
  const source = "export const greeting = 'Hello from the source'\n"
  const added = "Object.defineProperty(exports, '__esModule', { value: true })"
  const files = {
    ...PROJECT,
    '.env.test':
      'KEY=prompt\nPORT=3000\nAUTH_ORIGIN=http://localhost:3000\nPG_PASSWORD=postgres\nADMIN_PASSWORD=documented1\n',
    'README.md': 'Sign in with documented1.\n',
    'src/app.js': source,
    'dist/app.js': source,
    'node_modules/left/index.js': `${added}\nconst token = 'not-a-secret-1'\n`,
  }
  const said =
    'With postgres in development, open http://localhost:3000 on port 3000 with documented1 or not-a-secret-1.'
  const calls = [
    bash('cat dist/app.js src/app.js'),
    write('src/new.js', `${added}\nPORT=3000\n`),
    bash('cat src/new.js'),
  ]
  const app = await harness({ files, respond: followPlan })
  const root = await app.run(plan(said, ...calls))
  for (const text of await exportsOf(app, root)) expect(text).not.toContain('left out')
  const there = await harness({ respond: followPlan })
  await importArchive(there, await archiveOf(app, root.run))
  expect(there.filesAt(root.id)).toEqual(app.filesAt(root.id))
})

test('an export names what it left out, and lets out what the user names', async () => {
  const files = { ...PROJECT, 'notes.local': 'A note that may be shared after all\n' }
  const { app, root } = await worked(files, [read('notes.local'), bash('cat .env notes.local; cp .env copy')])
  const { heldBack, bytes } = await app.engine.exports.exportRun(root.run, { format: 'archive' })
  await bytes.cancel()
  expect(heldBack).toEqual([
    { path: '.env', source: '.env' },
    { path: 'copy', source: '.env' },
    { path: 'notes.local', source: 'notes.local' },
  ])
  for (const text of await exportsOf(app, root, { includeIgnored: ['notes.local'] })) {
    expect(text).toContain('may be shared')
    expect(text).not.toMatch(LEAK)
  }
})

test("another agent's log loses the text of its folder's ignored files", async () => {
  const app = await harness({ respond: () => 'Done.', files: PROJECT })
  const { user } = claudeCodeLog('s1')
  const { runs } = await importLogs(app, { 's1.jsonl': [user('e1', null, 'Why is hush-hush1 refused?')] })
  const [branch] = graphOf(app, runs[0].id).branches
  for (const text of await expectNoLeak(app, branch)) expect(text).toContain('refused?')
})

test('an ignored image is left out, also when its copy is read', async () => {
  const png =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
  const files = { ...PROJECT, 'scan.local': Buffer.from(png, 'base64') }
  const { app, root } = await worked(files, [bash('cp scan.local scan.png'), read('scan.png')])
  for (const text of await exportsOf(app, root, { includeIgnored: ['.'] }))
    expect(text).not.toContain('left out')
  for (const text of await exportsOf(app, root)) expect(text).not.toMatch(/IHDR|iVBORw0/)
})
