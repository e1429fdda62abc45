import { gunzipSync } from 'node:zlib'
import { call, scripted, think } from '@anabranch/testkit'
import { claudeCodeLog } from '@anabranch/transcripts/fixtures'
import { expect, test } from 'vitest'
import { archiveOf, bytesOf, importArchive, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { exportsOf } from '../privacy/privacy.fixture.ts'

test('no export holds a key or an ignored file, and what is left can be continued', async () => {
  const apiKey = 'local-secret-123456'
  const pasted = `sk-ant-${'p'.repeat(30)}`
  const respond = scripted({
    '': [
      [think('First'), call('read_file', { path: '.env' })],
      [think('Second'), call('write_file', { path: 'cache/token', content: 'written-to-ignored' })],
      call('write_file', { path: 'notes/config.txt', content: `key = ${apiKey}\n` }),
      call('bash', { command: 'cat notes/config.txt' }),
      `Done with ${apiKey}.`,
    ],
    'Go on': ['Went on.'],
  })
  const files = { '.gitignore': '.env\ncache/\n', '.env': 'read-from-ignored', 'cache/old': 'never-touched' }
  const [here, there] = [await harness({ respond, files, apiKey }), await harness({ respond })]
  const branch = await here.run(`Use ${pasted}`)
  const archive = await archiveOf(here, branch.run)

  for (const text of await exportsOf(here, branch)) {
    expect(text).toContain('key = [key removed]')
    expect(text).not.toMatch(/local-secret|sk-ant-|-ignored|never-touched/)
  }
  await importArchive(there, archive)
  expect(there.filesAt(branch.id)['notes/config.txt']).toBe('key = [key removed]\n')
  expect(await there.send(branch.id, 'Go on')).toMatchObject({ result: { verdict: 'done' } })
  expect(here.filesAt(branch.id)['notes/config.txt']).toContain(apiKey)
})

test("no export holds what was found in an ignored file by a search, or read among a child's files", async () => {
  const respond = scripted({
    Start: [
      call('fork', { tasks: [{ prompt: 'Help' }] }),
      [
        call('grep', { pattern: 'KEY', path: './.env' }),
        call('read_file', { path: '.env', branch: '1.1' }),
        call('grep', { pattern: 'KEY', path: './docs/' }),
        call('grep', { pattern: 'made', path: 'new.txt', branch: '1.1' }),
      ],
      'Done.',
    ],
    Help: [call('write_file', { path: 'new.txt', content: 'made here' }), 'Helped.'],
  })
  const files = { '.gitignore': '.env\n', '.env': 'KEY=hush', 'docs/keys.md': 'KEY is needed' }
  const app = await harness({ respond, files })
  const branch = await app.run('Start')
  expect(app.model.requests.at(-1).text.match(/KEY=hush/g)).toHaveLength(2)

  for (const text of await exportsOf(app, branch)) {
    expect(text).not.toContain('hush')
    expect(text).toContain('docs/keys.md:1: KEY is needed')
    expect(text).toContain('new.txt:1: made here')
  }
})

test('a chain of 20,000 steps is exported as an archive and as a page', async () => {
  const app = await harness({ respond: () => 'Done.' })
  const { user } = claudeCodeLog('s1')
  const lines = Array.from({ length: 20_000 }, (_, i) =>
    user(`e${i}`, i ? `e${i - 1}` : null, i === 19_999 ? 'Step 19999.' : 'Again'),
  )
  const { runs } = await importLogs(app, { 's1.jsonl': lines })
  const archive = gunzipSync(await archiveOf(app, runs[0].id))
  const page = await bytesOf(app.engine.exports.exportRun(runs[0].id, { format: 'html' }))
  expect([archive.includes('Step 19999.'), page.includes('Step 19999.')]).toEqual([true, true])
})
