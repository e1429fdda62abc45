import { call } from '@anabranch/testkit'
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
