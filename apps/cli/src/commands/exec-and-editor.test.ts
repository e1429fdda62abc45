import { call, scripted, until, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine, isAlive } from '../cli.fixture.ts'

const started = async () => {
  const cli = await commandLine({ files: { 'a.txt': 'a\n' }, respond: () => 'Done.' })
  const server = await cli.serve()
  return { cli, server, branch: (await cli.json(['run', 'Start'])).value.id }
}

test('exec passes on arguments, output and exit status, keeps on request, and stops on Ctrl-C', async () => {
  const { cli, branch } = await started()
  const words = ['sh', '-c', 'cat a.txt; echo "$0"; exit 7', "it's --json"]
  expect(await cli.run(['exec', branch, '--', ...words])).toMatchObject({
    status: 7,
    stdout: "a\nit's --json\n",
  })
  const { value } = await cli.json(['exec', branch, '--keep', '--', 'echo b | tee b.txt'])
  expect(value).toMatchObject({ output: 'b\n', exitCode: 0, branch, kept: expect.any(String) })

  const endless = cli.start(['exec', branch, '--', 'sleep 600 & echo $!; wait'])
  const pid = Number(await until(() => endless.output.stdout))
  endless.child.kill('SIGINT')
  expect((await endless.ended).status).toBe(130)
  await until(() => !isAlive(pid))
})

test('the next command sees what was just saved in an opened folder, even if the server was killed', async () => {
  const { cli, server, branch } = await started()
  const folder = (await cli.run(['open', branch])).stdout.trim()
  writeFiles(folder, { 'b.txt': 'b\n' })
  await cli.run(['send', branch, 'Go on'])
  expect(cli.model.requests.at(-1).body.messages.at(-1).content[0].text).toMatch(/^<edit>/)
  server.child.kill('SIGKILL')
  await server.ended
  writeFiles(folder, { 'a.txt': 'edited\n' })
  expect((await cli.json(['log', branch])).value.at(-1)).toMatchObject({
    kind: 'edit',
    name: 'You edited a.txt',
  })
})

test('ps lists the services of a branch, prints a log, and stops one', async () => {
  const start = call('bash', { command: 'echo up; sleep 600', background: true, name: 'db', ready: 'up' })
  const cli = await commandLine({ files: { a: '' }, respond: scripted({ Start: [start, 'Done.'] }) })
  await cli.serve()
  const branch = (await cli.json(['run', 'Start', '--yes'])).value.id
  expect((await cli.run(['ps', branch])).stdout).toBe('db  running  echo up; sleep 600\n')
  expect((await cli.run(['ps', branch, '--logs', 'db'])).stdout).toBe('up\n')
  expect((await cli.json(['ps', branch, '--stop', 'db'])).value).toMatchObject([{ status: 'stopped' }])
  expect((await cli.json(['ps', branch, '--stop', 'web'])).value.error.code).toBe('unknown-service')
})
