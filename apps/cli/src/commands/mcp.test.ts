import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const SERVER = fileURLToPath(
  new URL('../../../../packages/engine/src/mcp/server.fixture.mjs', import.meta.url),
)

test("mcp lists and approves servers, which then get variables from the caller's shell", async () => {
  const env = { PIDS: join(tempFolder(), 'pids'), GIVEN: `\${WORD}` }
  const cli = await commandLine({
    files: {
      '.mcp.json': JSON.stringify({
        mcpServers: { notes: { command: process.execPath, args: [SERVER], env } },
      }),
    },
    respond: scripted({ '': [call('mcp__notes__variables'), 'Done.'] }),
  })
  await cli.serve()
  const { stdout } = await cli.run(['mcp'])
  expect(stdout).toContain(`GIVEN=\${WORD}`)
  const [, digest] = /--approve (\w+)/.exec(stdout)
  expect((await cli.json(['mcp', '--approve', digest])).value.state).toBe('approved')
  expect((await cli.run(['run', 'Look', '--yes'], { env: { WORD: 'heron' } })).status).toBe(0)
  expect(cli.model.requests[1].toolResults[0].text).toContain('"GIVEN":"heron"')
})
