import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

async function brokenBranch() {
  const write = (path, content) => call('write_file', { path, content })
  const respond = scripted({ Work: [write('a', '1'), write('state', 'bad'), write('b', '2'), 'Done.'] })
  const cli = await commandLine({ files: { state: 'good' }, respond })
  await cli.serve()
  const { value: branch } = await cli.json(['run', 'Work'])
  const { value: log } = await cli.json(['log', branch.id])
  return { cli, log, bisect: (...args) => ['bisect', branch.id, '--check', ...args] }
}

test('bisect prints the step that broke the check, or says that none did', async () => {
  const { cli, log, bisect } = await brokenBranch()
  const culprit = log.filter(({ kind }) => kind === 'tool')[1]

  const found = await cli.json(bisect('grep -q good state', '--repeat', '2'))
  expect(found).toMatchObject({ status: 0, value: { id: culprit.id, check: { passes: 0, runs: 2 } } })

  const worded = await cli.run(bisect('grep -q good state'))
  expect(worded.stdout).toContain(`first fails at step ${culprit.depth}, "${culprit.name}"`)
  expect(worded.stderr).toMatch(/^FAIL .*\npass /)

  expect(await cli.json(bisect('true'))).toMatchObject({
    status: 1,
    value: { error: { code: 'check-passes' } },
  })

  const never = await cli.json(bisect('false'))
  expect(never).toMatchObject({ status: 0, value: { id: log[0].id } })
  expect(never.stderr).toContain('already fails')
})

test('Ctrl-C stops a bisection', async () => {
  const { cli, bisect } = await brokenBranch()
  const begun = join(tempFolder(), 'begun')
  const { child, ended } = cli.start(['--json', ...bisect(`touch ${begun}; sleep 600`)])
  await until(() => existsSync(begun))

  child.kill('SIGINT')

  const { status, stdout } = await ended
  expect(status).toBe(130)
  expect(JSON.parse(stdout).error.code).toBe('stopped')
})
