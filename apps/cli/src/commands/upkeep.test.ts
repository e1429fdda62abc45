import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { copyFileSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { hashBytes } from '@anabranch/store/codec'
import { damageObject } from '@anabranch/store/testing'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'

test('verify exits 1 on damage and names the step, and a backup from before restores whole', async () => {
  const cli = await commandLine({
    respond: scripted({ '': [call('write_file', { path: 'a.txt', content: 'work' }), 'Done.'] }),
  })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'start'])
  expect(await cli.json(['gc'])).toMatchObject({ status: 0, value: { objects: 0 } })
  expect((await cli.json(['backup', 'copy.sqlite'])).value.file).toBe(join(cli.project, 'copy.sqlite'))
  for (const name of readdirSync(cli.home))
    expect([name, statSync(join(cli.home, name)).mode & 0o077]).toEqual([name, 0])

  damageObject(cli.home, hashBytes('work'))
  expect(await cli.run(['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/does not match its checksum\.\n {2}step s\w+ of run r\w+: Write a\.txt/),
  })

  const env = { ANABRANCH_HOME: tempFolder() }
  copyFileSync(join(cli.project, 'copy.sqlite'), join(env.ANABRANCH_HOME, 'store.sqlite'))
  await cli.serve(['--port', '0'], { env })
  expect(await cli.json(['verify'], { env })).toMatchObject({ status: 0, value: { ok: true, steps: 4 } })
  expect((await cli.run(['diff', root.id], { env })).stdout).toContain('+work')
})

test('when the store can grow no more, the branch fails with a clear reason, and resumes once there is room', async () => {
  let isFull = true
  const respond = (request) =>
    isFull
      ? call('write_file', { path: `f${request.replies}`, content: randomBytes(3000).toString('hex') })
      : 'Done.'
  const cli = await commandLine({ respond })
  // A limit on file size fails writes as a full disk does, and needs no mount.
  const serve = `ulimit -f 3000; exec "$0" "$1" serve --json --no-open --port 0`
  const limited = spawn('sh', ['-c', serve, process.execPath, BIN], { cwd: cli.project, env: cli.env })
  await once(limited.stdout, 'data')

  const { status, value: branch } = await cli.json(['run', 'start', '--no-project'])
  expect([status, branch.result]).toMatchObject([
    1,
    { verdict: 'failed', reason: { hint: expect.stringMatching(/full|space/) } },
  ])
  const { value: recorded } = await cli.json(['log', branch.id])
  expect(recorded.length).toBeGreaterThan(2)
  limited.kill('SIGKILL')
  await once(limited, 'exit')

  isFull = false
  await cli.serve()
  expect((await cli.json(['verify'])).value.ok).toBe(true)
  expect((await cli.json(['resume', branch.id])).value.result.verdict).toBe('done')
  expect((await cli.json(['log', branch.id])).value.slice(0, recorded.length)).toEqual(recorded)
})

test('storage shows what a run keeps, trim drops the ignored files of its old steps, and an unkept exec leaves nothing', async () => {
  const build = (word) => call('bash', { command: `echo ${word} > out; head -c 3000000 /dev/urandom >> out` })
  const cli = await commandLine({
    files: { '.gitignore': 'out\n' },
    respond: scripted({ '': [build('one'), build('two'), 'Done.'] }),
  })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'start', '--yes'])
  const storage = async () => (await cli.json(['storage'])).value
  const megabytes = ({ runs }) => Math.floor(runs[0].ownBytes / 1e6)
  const before = await storage()
  await cli.run(['exec', root.id, '--', 'sh', '-c', 'head -c 6000000 /dev/urandom | tee out > tracked'])
  const after = await storage()
  expect([megabytes(before), megabytes(after)]).toEqual([6, 6])
  expect(after.storeBytes - before.storeBytes).toBeLessThan(1e6)

  expect((await cli.run(['trim', root.run])).status).not.toBe(0)
  expect((await cli.json(['trim', root.run, '--yes'])).value.freedBytes).toBeGreaterThan(3e6)
  expect((await cli.run(['trim', root.run, '--yes'])).stdout).toMatch(
    /in the data folder.*containers.*not counted/,
  )
  expect((await cli.run(['exec', root.id, '--', 'head', '-1', 'out'])).stdout).toBe('two\n')
  const early = (await cli.json(['log', root.id])).value.find(({ kind }) => kind === 'tool')
  expect((await cli.run(['exec', early.id, '--', 'ls'])).stderr).toContain('They were removed')
})
