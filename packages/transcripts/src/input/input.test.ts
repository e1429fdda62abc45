import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { claudeCodeLog, codexLog, jsonl, piLog } from '../logs.fixture.ts'
import { read } from '../read.fixture.ts'

const { user, reply } = claudeCodeLog('s1')
const entries = [user('u1', null, 'Ask é'), reply('a1', 'u1', 'Answer'), user('u2', 'a1', 'Next')]
const [first, second, third] = entries.map((entry) => JSON.stringify(entry))
const clean = jsonl(entries)
const histories = [['> Ask é', 'Answer', '> Next']]

test.each([
  ['a byte-order mark', `\ufeff${clean}`],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['bare carriage returns', clean.replaceAll('\n', '\r')],
  ['blank lines', `\n \n${clean.replaceAll('\n', '\n\n')}`],
  ['a comma after each line', clean.replaceAll('\n', ',\n')],
  ['no final newline', clean.trimEnd()],
  ['unknown entry types', jsonl([{ type: 'novel' }, first, { type: 'novel', uuid: 'n' }, second, third])],
  ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
  ['gzip', gzipSync(clean)],
  ['an array in place of lines', JSON.stringify(entries, null, 1)],
  [
    'a line that spans several reads',
    jsonl([first, { type: 'novel', text: 'é'.repeat(400_000) }, second, third]),
  ],
])('%s changes nothing', async (_, content) => {
  expect(await read({ 's1.jsonl': content })).toMatchObject({ histories, problems: [], refused: [] })
})

test.each([
  ['a torn first line', [first.slice(0, 40), first, second, third], 1],
  ['a torn last line', [first, second, third, third.slice(0, 40)], 4],
  ['a line that is no object', [first, '42', second, third], 2],
  ['a run of NULs', [first, `\0\0\0\0${second}`, third], 2],
  ['an entry written straight after half of one', [first, third.slice(0, 70) + second, third], 2],
  ['two entries on one line', [first, second + third], 2],
])('%s is reported by line, and the rest is read', async (_, lines, line) => {
  expect(await read({ 's1.jsonl': lines })).toMatchObject({ histories, problems: [`${line} malformed-line`] })
})

test.each([
  ['Claude Code', [first, { ...entries[2], parentUuid: 'u1', type: 'person' }]],
  ['pi', [piLog().user('1', null, 'Ask'), piLog().message('2', '1', { role: 'person', content: 'Next' })]],
  ['Codex', [codexLog().user('Ask'), codexLog().item('message', { role: 'person', content: 'Next' })]],
  [
    'chat',
    [
      { role: ' User', content: 'Ask' },
      { role: 'person', content: 'Next' },
    ],
  ],
])('a %s message with an unknown role is reported', async (_, lines) => {
  expect(await read({ 'log.jsonl': lines })).toMatchObject({
    steps: [{ kind: 'prompt' }],
    problems: ['2 unknown-role'],
  })
})

test('a pi message in an entry of an unknown type is reported', async () => {
  const lines = [piLog().user('1', null, 'Ask'), { ...piLog().user('2', '1', 'Next'), type: 'Message' }]
  expect((await read({ 'log.jsonl': lines })).problems).toEqual(['2 unknown-type'])
})

test('colour codes stay out of a title, and a text part without text is no text', async () => {
  const { transcripts, steps } = await read({
    's1.jsonl': [user('u1', null, [{ type: 'text', text: null }, '\x1b[32mAsk\x1b[0m'])],
  })
  expect(transcripts[0].title).toBe('Ask')
  expect(steps[0].blocks).toHaveLength(1)
})

test('bytes that are not UTF-8 are reported', async () => {
  expect((await read({ 's1.jsonl': Buffer.from(clean, 'latin1') })).problems).toEqual(['1 not-utf8'])
})

describe('a refusal names the file and the cause, and spares the other files', () => {
  const deep = `{"type":"novel","value":${'['.repeat(501)}${']'.repeat(501)}}`

  test.each([
    ['newer-format', /pi log of format 4/, [{ kind: 'header', version: 4 }]],
    ['newer-format', /pi log of format 4/, [{ kind: 'header', v: 4, storageVersion: 1 }, '[{"op":1}]']],
    ['newer-format', /pi log of format 5/, [{ type: 'session', version: 5, id: 'a' }]],
    ['unknown-format', /codex exec --json/, [{ type: 'thread.started' }]],
    ['unknown-format', /zstd/, Buffer.from('28b52ffd00', 'hex')],
    ['unknown-format', /JSON of some other kind/, '{\n "name": "tides"\n}'],
    ['unknown-format', /line 1 is not a JSON object/, '# Notes\n'],
    ['malformed-json', /not valid JSON/, '[{"role":"user","content":"Ask"},'],
    ['empty-log', /no conversation/, ''],
    ['empty-log', /no conversation/, [{ type: 'session', version: 3, id: 'a' }]],
    ['damaged-file', /cut short/, gzipSync(clean).subarray(0, 60)],
    ['nested-too-deeply', /Line 2 .* 500 levels/, [first, deep]],
    ['line-too-long', /Line 2 .* 100 kB/, [first, 'x'.repeat(100_001)]],
    ['file-too-large', /2.0 MB/, [first, ...Array(30).fill(' '.repeat(90_000))]],
    ['file-too-large', /500 times/, gzipSync(`${first}${'\n'.repeat(1_500_000)}`)],
  ])('%s: %s', async (code, message, content) => {
    const limits = { lineBytes: 100_000, logBytes: 2_000_000 }
    const outcome = await read({ 'bad.jsonl': content, 's1.jsonl': clean }, { limits })
    expect(outcome.refused).toEqual([
      { code, message: expect.stringMatching(message), hint: expect.any(String) },
    ])
    expect(outcome.refused[0]?.message).toContain('bad.jsonl')
    expect(outcome.histories).toEqual(histories)
  })
})

test('brackets inside strings are not nesting', async () => {
  const { refused, steps } = await read({ 's1.jsonl': [user('u1', null, `\\" ${'['.repeat(600)} \\`)] })
  expect(refused).toEqual([])
  expect(steps).toHaveLength(1)
})
