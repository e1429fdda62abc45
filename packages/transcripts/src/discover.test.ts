import { expect, test } from 'vitest'
import { findLogs } from './discover.ts'
import { claudeCodeLog, codexLog, piLog } from './logs.fixture.ts'
import { folderWith } from './read.fixture.ts'

test("each agent's logs for a project are found, and no other project's", async () => {
  const pi = piLog()
  const codex = codexLog()
  const home = folderWith({
    '.claude/projects/-home-ada-tides/s1.jsonl': [claudeCodeLog('s1').user('u', null, 'From Claude Code')],
    '.claude/projects/-home-ada-tides/s2.jsonl': [
      claudeCodeLog('s2', { cwd: '/home/ada-tides' }).user('v', null, 'No'),
    ],
    '.claude/projects/-home-ada-tides/agent-g.jsonl': [
      claudeCodeLog('s1', { isSidechain: true }).user('w', null, 'No'),
    ],
    '.claude/projects/-home-ada-tides/empty.jsonl': '',
    '.pi/agent/sessions/--home-ada-tides--/x_a.jsonl': [pi.header('a'), pi.user('1', null, 'From pi')],
    '.codex/sessions/2026/03/01/rollout-a.jsonl': [codex.meta('a'), codex.user('From Codex')],
    '.codex/archived_sessions/rollout-b.jsonl': [codex.meta('b', { cwd: '/elsewhere' }), codex.user('No')],
  })
  const found = await findLogs(home, '/home/ada/tides')
  expect(found.map(({ format, title }) => `${format}: ${title}`).sort()).toEqual([
    'claude-code: From Claude Code',
    'codex: From Codex',
    'pi: From pi',
  ])
})

test('a home without any agent has no logs', async () => {
  expect(await findLogs(folderWith({}), '/home/ada/tides')).toEqual([])
})
