import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { hasPinnedAgents, readFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { BIN } from './cli.fixture.ts'
import { PROGRAMS, setUp } from './commands/record.fixture.ts'

const page = readFileSync(new URL('../../../docs/start/your-agent.md', import.meta.url), 'utf8')
const [, example] = /From a terminal:\s+```sh\n(.*?)```/s.exec(page)

describe.skipIf(!hasPinnedAgents()).each(Object.keys(PROGRAMS))('the first ten minutes with %s', (agent) => {
  test("lead from a recorded session to a folder with its edits and one fork's", async () => {
    const { shell, start } = PROGRAMS[agent]
    const scripts = {
      First: [shell('cat base.txt'), shell('touch session.txt'), 'Done.'],
      'Use a queue': [shell('touch queue.txt'), 'Queued.'],
      'Use a lock': [shell('touch lock.txt'), 'Locked.'],
    }
    const cli = await setUp(agent, scripts, { runner: 'overlay' })
    await cli.record(start('First'))
    const script = `anabranch() { "$0" "$@"; }\n${example}`
    await promisify(execFile)('bash', ['-ec', script, BIN], { cwd: cli.project, env: cli.env })
    expect(Object.keys(readFiles(cli.project)).sort()).toEqual(['base.txt', 'lock.txt', 'session.txt'])
  })
})
