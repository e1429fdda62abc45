import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

test('the flags are stored without values, which each later command sends again', async () => {
  const cli = await commandLine({
    files: { '.gitignore': '.env\n', '.env': 'KEY=from-the-file\n' },
    respond: ({ replies }) =>
      replies === 0 ? call('bash', { command: 'test -n "$TOKEN" && echo set > seen' }) : 'Done.',
  })
  const env = { TOKEN: 'from-the-shell' }
  const flags = [
    '--yes',
    '--setup',
    'npm ci',
    '--allow-host',
    'a.test',
    '--allow-host',
    'b.test',
    '--allow-registries',
    '--hide',
    '.env',
    '--env',
    'TOKEN',
  ]
  const server = await cli.serve()
  expect((await cli.run(['run', 'Start', ...flags])).stderr).toContain('TOKEN is not set')
  const { value: branch } = await cli.json(['run', 'Start', ...flags], { env })
  expect((await cli.json(['runs'])).value).toMatchObject([
    {
      options: {
        setup: 'npm ci',
        allowHosts: ['a.test', 'b.test'],
        allowRegistries: true,
        hide: ['.env'],
        env: ['TOKEN'],
      },
    },
  ])

  server.child.kill()
  await server.ended
  const { stdout } = await cli.run(['exec', branch.id, '--', 'cat seen .env; echo $TOKEN'], { env })
  expect(stdout).toBe('set\nKEY=[hidden: .env]\n[hidden: TOKEN]\n')
})

test("a script's options reach its branches, and add to its flags", async () => {
  const flow = `
    const base = await agent('Look', { fork: true, env: ['TOKEN'], hide: ['.env'], setup: 'cp package.json installed' })
    const fork = await base.fork('Change', { fork: true, allowHosts: ['b.test'] })
    const { setup } = await merge(base, fork)
    const wrong = await agent('Look', { allowHosts: ['https://a.test/'] }).catch((error) => error.message)
    console.log(JSON.stringify({ said: base.text, installed: await base.read('installed'), passed: setup.passed, wrong }))`
  const cli = await commandLine({
    files: { '.gitignore': '.env\n', '.env': 'KEY=from-the-file\n', 'flow.js': flow },
    respond: scripted({
      Look: [call('bash', { command: 'cat .env; echo $TOKEN' }), ({ toolResults }) => toolResults[0].text],
      Change: [call('write_file', { path: 'package.json', content: '{}' }), 'Changed.'],
    }),
  })
  await cli.serve()
  const args = ['script', 'flow.js', '--yes', '--allow-host', 'a.test']
  const { stdout, stderr } = await cli.run(args, { env: { TOKEN: 'from-the-shell' } })
  expect(JSON.parse(stdout), stderr).toEqual({
    said: expect.stringMatching(/^KEY=\[hidden: .env]\n\[hidden: TOKEN]/),
    installed: '{}',
    passed: true,
    wrong: expect.stringContaining('no URL'),
  })
  const [run] = (await cli.json(['runs'])).value
  const [, fork] = (await cli.json(['branches', run.id])).value
  expect(run.options.allowHosts).toEqual(['a.test'])
  expect(fork.options).toMatchObject({ allowHosts: ['b.test'], env: ['TOKEN'], hide: ['.env'] })
})
