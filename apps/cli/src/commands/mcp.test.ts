import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine, isAlive } from '../cli.fixture.ts'

const SERVER = fileURLToPath(
  new URL('../../../../packages/engine/src/suite/mcp/server.fixture.mjs', import.meta.url),
)

test("mcp lists and approves servers, which get the caller's variables and do not outlive a crash", async () => {
  const env = { PIDS: join(tempFolder(), 'pids'), GIVEN: `\${WORD}` }
  const cli = await commandLine({
    files: {
      '.mcp.json': JSON.stringify({
        mcpServers: { notes: { command: process.execPath, args: [SERVER], env } },
      }),
    },
    respond: scripted({ '': [call('mcp__notes__variables'), 'Done.'], Hang: [call('mcp__notes__hang')] }),
  })
  const server = await cli.serve()
  const { stdout } = await cli.run(['mcp'])
  expect(stdout).toContain(`GIVEN=\${WORD}`)
  const [, digest] = /--approve (\w+)/.exec(stdout)
  expect((await cli.json(['mcp', '--approve', digest])).value.state).toBe('approved')
  expect((await cli.run(['run', 'Look', '--yes'], { env: { WORD: 'heron' } })).status).toBe(0)
  expect(cli.model.requests[1].toolResults[0].text).toContain('"GIVEN":"heron"')

  cli.start(['run', 'Hang', '--yes', '--web-search'], { env: { WORD: 'heron' } })
  await until(() => existsSync(`${env.PIDS}.hung`))
  expect(cli.model.requests.at(-1).toolNames).toEqual(
    expect.arrayContaining(['mcp__notes__hang', 'web_search']),
  )
  const pids = readFileSync(env.PIDS, 'utf8').trim().split('\n').map(Number)
  expect(pids.filter(isAlive)).toHaveLength(2)
  server.child.kill('SIGKILL')
  await until(() => !pids.some(isAlive))
})
