import { expect, test } from 'vitest'
import { listProcesses, processesFromPs } from './process-tree.ts'
import { hasStrays } from './strays.ts'

const table = (...rows) =>
  new Map(rows.map(([pid, parent, group, program = 'node']) => [pid, { parent, group, program }]))

const [SESSION_MANAGER, SERVER, BROWSER, LEADER] = [10, 20, 30, 40]
const BEFORE = [
  [1, 0, 1],
  [SESSION_MANAGER, 1, 10],
  [SERVER, SESSION_MANAGER, 20],
  [BROWSER, SESSION_MANAGER, 30],
]

test.each([
  ['nothing new', false, []],
  ['an orphan of process 1', true, [[50, 1, 50]]],
  ['an orphan that a session manager adopted', true, [[50, SESSION_MANAGER, 50]]],
  [
    'a daemon whose parent is still dying',
    true,
    [
      [41, 1, LEADER],
      [50, 41, 50],
    ],
  ],
  ['a daemon whose parent has just gone', true, [[50, 41, 50]]],
  ["a dying member of the command's group", false, [[41, 1, LEADER]]],
  [
    "another branch's command",
    false,
    [
      [50, SERVER, 50],
      [51, 50, 50],
    ],
  ],
  ["another program's child", false, [[50, BROWSER, 30]]],
  ["one of macOS's own services", false, [[50, 1, 50, '/System/Library/Frameworks/x/mdworker_shared']]],
  ["a script in macOS's own Ruby", true, [[50, 1, 50, '/System/Library/Frameworks/Ruby.framework/ruby']]],
])('%s after a command counts as a stray: %s', (_, expected, added) => {
  expect(hasStrays(table(...BEFORE), table(...BEFORE, ...added), LEADER, SERVER)).toBe(expected)
})

test('ps, which is all that macOS has, tells the same of a process as the usual way', async () => {
  const { parent, group } = (await listProcesses()).get(process.pid)
  expect(parent).toBe(process.ppid)
  expect((await processesFromPs()).get(process.pid)).toMatchObject({ parent, group })
})
