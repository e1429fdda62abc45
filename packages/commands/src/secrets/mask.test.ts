import { expect, test } from 'vitest'
import { createMask } from './mask.ts'
import { valuesIn } from './values.ts'

const mask = createMask([
  { value: 'abab-12', source: 'A' },
  { value: 'abab-12345', source: 'LONG' },
  { value: '345 "x"', source: 'B' },
])

test('a stream is masked as the whole text is, wherever it is cut', () => {
  const text = 'ababab-12 abab-12345 "x"! 345%20%22x%22 "345 \\"x\\"" abab-1'
  const masked = 'ab[hidden: A] [hidden: LONG]! [hidden: B] "[hidden: B]" abab-1'
  expect(mask.text(text)).toBe(masked)
  for (let first = 0; first <= text.length; first++) {
    for (let second = first; second <= text.length; second++) {
      let seen = ''
      const stream = mask.stream((part) => {
        seen += part
      })
      for (const part of [text.slice(0, first), text.slice(first, second), text.slice(second)])
        stream.write(part)
      stream.end()
      expect(seen).toBe(masked)
    }
  }
})

test('a stream holds back only what may start a secret', () => {
  const parts = []
  mask.stream((part) => parts.push(part)).write('ready\naba')
  expect(parts).toEqual(['ready\n'])
})

test.each([
  ['# a long comment\nPORT=3000\nDEBUG=true\nNODE_ENV=production\nEMPTY_VALUE=\n[section.name]', []],
  ['export API_KEY="abc def" # why\r\nPIN=4711\nNAME=plainsecret # note', ['abc def', '4711', 'plainsecret']],
  ['DB=postgres://app:hunter2@db/app', ['postgres://app:hunter2@db/app', 'hunter2']],
  ['{"db": {"size": 1, "password": "p\\"ss", "port": 5432}}', ['p\\"ss', 'p"ss']],
  ['database:\n  token: abcd\n  keys:\n    - first-key-1', ['abcd', 'first-key-1']],
  ['-----BEGIN KEY-----\nMIIEvQIBADAN\nBgkqhkiG9w==\n-----END KEY-----', ['MIIEvQIBADAN', 'BgkqhkiG9w==']],
  ['https://bot:s3cr3t@git.test', ['s3cr3t', 'https://bot:s3cr3t@git.test']],
])('the values of %j are found, and ordinary settings are left', (text, values) => {
  expect(valuesIn(text)).toEqual(values)
})
