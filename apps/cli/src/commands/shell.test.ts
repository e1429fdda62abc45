import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'

test('shell passes keys, size and status through, and says where the changes went', async () => {
  const cli = await commandLine({ files: { 'a.txt': 'a\n' }, respond: () => 'Done.' })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'Begin'])
  const options = { cwd: cli.project, env: cli.env }
  const { spawn } = createRequire(BIN)('@lydell/node-pty')
  const terminal = spawn(process.execPath, [BIN, 'shell', root.id], { ...options, cols: 91, rows: 21 })
  let screen = ''
  terminal.onData((text) => {
    screen += text
  })
  const exited = new Promise((resolve) => terminal.onExit(resolve))
  await until(() => screen.includes('$ '))
  terminal.write('stty size > size.txt; exit 3\r')
  expect(await exited).toMatchObject({ exitCode: 3 })
  expect(screen).toContain(`Your changes are 1 step of ${root.id}`)

  const piped = spawnSync(process.execPath, [BIN, 'shell', root.id, '--json'], {
    ...options,
    input: 'cat size.txt\n',
  })
  expect(String(piped.stderr)).toContain('21 91')
  expect(JSON.parse(piped.stdout)).toMatchObject({ exitCode: 0, recorded: [] })
})
