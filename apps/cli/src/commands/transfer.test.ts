import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'
import { codexLog, writeLogs } from '@anabranch/transcripts/fixtures'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

test("a folder's log is found, imported, forked, and exported in each format", async () => {
  const cli = await commandLine({ files: { 'tide.ts': 'high\n' }, respond: () => 'Done.' })
  await cli.serve()
  const { meta, user, reply } = codexLog()
  const log = [meta('c', { cwd: cli.project }), user('Ask \x1b[2J'), '{"torn', reply('Answer')]
  writeLogs(cli.env.HOME, { '.codex/sessions/rollout-c.jsonl': log })

  const { value: found } = await cli.json(['import'])
  const imported = await cli.json(['import', found[0].path])
  expect(imported).toMatchObject({ status: 0, value: [{ costUsd: 0 }] })
  expect(imported.stderr).toContain('rollout-c.jsonl, line 3: This line is torn')
  const again = await cli.run(['import', '--all'])
  expect(again.stdout).toContain('nothing new')
  expect(again.stdout).not.toContain('\x1b')

  const run = imported.value[0].id
  const { value: branches } = await cli.json(['branches', run])
  const { value: forks } = await cli.json(['fork', branches[0].id, 'Go on'])
  const out = tempFolder()
  await Promise.all([
    cli.run(['export', run, join(out, 'run.anabranch')]),
    cli.run(['export', run, join(out, 'run.html')]),
    cli.run(['export', forks[0].id, join(out, 'fork.md')]),
  ])
  expect(readFileSync(join(out, 'fork.md'), 'utf8')).toMatch(/Answer.*> Go on.*Done\./s)
  expect(readFileSync(join(out, 'run.html'), 'utf8')).toMatch(/^<!doctype html>/)
  expect((await cli.json(['import', join(out, 'run.anabranch')])).value).toMatchObject([
    { id: run, branches: 2 },
  ])

  const [unknown, foreign, fileless, logDiff, forkDiff] = await Promise.all([
    cli.json(['export', 'rmissing', join(out, 'lost')]),
    cli.json(['import', 'tide.ts']),
    cli.json(['checkout', branches[0].id, join(out, 'files')]),
    cli.run(['diff', branches[0].id]),
    cli.run(['diff', forks[0].id]),
  ])
  expect(unknown).toMatchObject({ status: 1, value: { error: { code: 'unknown-run' } } })
  expect(foreign).toMatchObject({ status: 1, value: { error: { code: 'unknown-format' } } })
  expect(fileless.value.error.code).toBe('no-files')
  expect(logDiff.stderr).toContain('holds no files')
  expect(forkDiff).toMatchObject({ stdout: '', stderr: 'No file differs.\n' })
  expect(readdirSync(out)).toEqual(['fork.md', 'run.anabranch', 'run.html'])
})
