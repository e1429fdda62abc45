import { expect, test } from 'vitest'
import { countTests } from './test-counts.ts'
import { firstWords } from './text.ts'
import { detailOfLoggedCall } from './work.ts'

const logged = (name, input, text = 'ok', is_error = false) =>
  detailOfLoggedCall(
    { type: 'tool_use', id: 'a', name, input },
    [{ type: 'tool_result', tool_use_id: 'a', is_error, content: [{ type: 'text', text }] }],
    '/shop',
  )

test.each([
  [' Test Files  1 failed | 2 passed (3)\n      Tests  4 failed | 208 passed (212)', 208, 4],
  ['Test Suites: 3 passed, 3 total\nTests:       \x1b[32m12 passed\x1b[39m, 12 total', 12, 0],
  ['  7 passing (3ms)\n  2 failing', 7, 2],
  ['# tests 5\n# pass 4\n# fail 1', 4, 1],
  ['=== 1 failed, 30 passed in 0.52s ===', 30, 1],
  ['test result: ok. 3 passed; 0 failed;\ntest result: FAILED. 1 passed; 2 failed;', 4, 2],
  ['Failed!  - Failed:     2, Passed:     8, Skipped: 0', 8, 2],
  ['14 examples, 3 failures', 11, 3],
])('reads the totals in %j', (output, passed, failed) => {
  expect(countTests(output)).toEqual({ passed, failed })
})

test('finds no totals in other output', () => {
  expect(countTests('src/a.ts:12 passed = true\nupgrade to v1.2 failed\n3 passwords')).toBeUndefined()
})

test("every agent's edit has its paths, and the lines that it asked for", () => {
  const work = { kind: 'edit', paths: ['src/a.ts'], lines: { added: 2, removed: 1 } }
  const patch = '*** Begin Patch\n*** Update File: src/a.ts\n@@\n a\n-b\n+c\n+d\n*** End Patch'
  expect([
    logged('Edit', { file_path: '/shop/src/a.ts', old_string: 'a\nb', new_string: 'a\nc\nd' }).work,
    logged('edit', { path: './src/a.ts', edits: [{ oldText: 'b\n', newText: 'c\nd\n' }] }).work,
    logged('apply_patch', { input: patch }).work,
  ]).toEqual([work, work, work])
  expect(logged('Edit', { file_path: 'a', new_string: 'b' }, 'No match', true).work.lines).toBeUndefined()
})

test("every agent's command has its text and its exit status", () => {
  const details = [
    logged('Bash', { command: 'cd /shop && make' }, 'Exit code 2\nno rule', true),
    logged('bash', { command: 'make' }, 'no rule\n\nCommand exited with code 2', true),
    logged('shell', { command: ['bash', '-lc', 'make'] }, '{"output":"","metadata":{"exit_code":2}}', true),
  ]
  for (const detail of details) expect(detail).toMatchObject({ badge: 'exit 2', work: { subject: 'make' } })
})

test('a call of an unknown tool, or with odd input, is only named', () => {
  expect(logged('constructor', {})).toEqual({ tool: 'constructor' })
  expect(logged('Edit', { file_path: 7, edits: [null] })).toEqual({ tool: 'Edit' })
})

test('a long text is cut between words, so that no part of a key is left for redaction to miss', () => {
  expect(firstWords(`use\n\nthe ${'k'.repeat(400)}`)).toBe('use the…')
})
