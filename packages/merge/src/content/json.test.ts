import fc from 'fast-check'
import { expect, test } from 'vitest'
import { filesOf, mergeEdits } from '../history.fixture.ts'
import type { MergeOptions } from '../terms/types.ts'

const mergeTexts = (base: string, [a, ...others]: [string, ...string[]], options?: MergeOptions) =>
  mergeEdits({ 'p.json': base }, [{ 'p.json': a }, ...others.map((text) => ({ 'p.json': text }))], options)
const merged = async (...input: Parameters<typeof mergeTexts>) =>
  filesOf((await mergeTexts(...input)).tree)['p.json']
const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`
const manifest = (dependencies: object, version = '1') => pretty({ name: 'app', version, dependencies })

test('dependencies added at the same place all arrive, still sorted', async () => {
  const outcome = await mergeTexts(manifest({ a: '1' }), [
    manifest({ a: '1', z: '1' }),
    manifest({ a: '2', m: '1' }),
    manifest({ a: '1', b: '1', y: '1' }),
  ])
  expect(filesOf(outcome.tree)['p.json']).toBe(manifest({ a: '2', b: '1', m: '1', y: '1', z: '1' }))
  expect(outcome.combined).toEqual([{ path: 'p.json', by: 'key' }])
})

test('tabs, CRLF, a byte order mark, comments, trailing commas and number spellings are kept', async () => {
  const config = (members: string) => `\xef\xbb\xbf// top\r\n{\r\n${members}\t/* end */\r\n}`
  const [first, last] = [
    '\t"first" : 1.0, // one\r\n',
    '\t// about big\r\n\t"big": 12345678901234567890,\r\n',
  ]
  const [a, b] = ['\t"a": "\xc3\xa9", // from a\r\n', '\t// from b\r\n\t"b": [1,  2],\r\n']
  expect(await merged(config(first + last), [config(first + a + last), config(first + b + last)])).toBe(
    config(first + a + b + last),
  )
})

test.each([
  ['{"a": 1, "b": 2}', '{"b": 2}', '{"a": 1, "b": 2, "c": 3}', '{"b": 2, "c": 3}'],
  ['{}', '{ "b": 1 }', '{ "a": 1 }', '{ "a": 1, "b": 1 }'],
  ['{"a":1,"b":2}', '{"b":2,"a":1}', '{"a":9,"b":2}', '{"b":2,"a":9}'],
  ['{"x":0}', '{"x":0,"s":{"a":1}}', '{"x":0,"s":{"b":1}}', '{"x":0,"s":{"a":1,"b":1}}'],
  ['{"x":0}', '{"x":0,"__proto__":1}', '{"x":1}', '{"x":1,"__proto__":1}'],
  ['{"l":[1,2]}', '{"l":[1, 2]}', '{"l":[3]}', '{"l":[3]}'],
  ['{\n  "a": 1,\n  "b": 2\n}', '{\n  "a": 1\n}', '{\n  "b": 2\n}', '{\n}'],
  [
    '{\n  "a": 1 // note\n}',
    '{\n  "a": 2 // note\n}',
    '{\n  "a": 1, // note\n  "b": 1\n}',
    '{\n  "a": 2, // note\n  "b": 1\n}',
  ],
])('%j with %j and %j merges by key', async (base, a, b, expected) => {
  expect([await merged(base, [a, b]), await merged(base, [b, a])]).toEqual([expected, expected])
})

test.each([
  ['the same key', '{"a":1}', '{"a":2}', '{"a":3}'],
  ['an edit and a removal', '{"a":{"x":1}}', '{"a":{"x":2}}', '{}'],
  ['one array', '{"a":[1]}', '{"a":[1,2]}', '{"a":[1,3]}'],
  ['space inside a string', '{"a":"x"}', '{"a":"x y"}', '{"a":"x  y"}'],
  ['an empty object and a value', '{}', '{"a":{}}', '{"a":1}'],
  ['one comment', '{"a":1 /*0*/\n}', '{"a":1 /*1*/\n}', '{"a":1 /*2*/\n}'],
  ['text that is not JSON', '{"a":1}', '{"a":1,"b":1}', '{"a":1,"c":'],
  ['a repeated key', '{"a":1,"a":2}', '{"a":1,"a":2,"b":1}', '{"a":1,"a":2,"c":1}'],
])('differing edits to %s conflict', async (_, base, a, b) => {
  expect((await mergeTexts(base, [a, b])).conflicts).toMatchObject([{ kind: 'content' }])
})

test('only the keys in conflict are hunks, so taking a side loses no other key', async () => {
  const texts: [string, string] = [manifest({ a: '1', x: '1' }, '2'), manifest({ a: '1', y: '1' }, '3')]
  const { conflicts } = await mergeTexts(manifest({ a: '1' }), texts)
  expect(conflicts[0]?.segments?.filter(({ kind }) => kind === 'conflict')).toMatchObject([
    { base: '  "version": "1",\n' },
  ])
  expect(await merged(manifest({ a: '1' }), texts, { prefer: 'b' })).toBe(
    manifest({ a: '1', x: '1', y: '1' }, '3'),
  )
})

test('a key added in two places is not repeated, though the lines merge', async () => {
  const old = { a: '1', b: '1', c: '1' }
  const first = manifest({ new: '1', ...old })
  const later = (version: string) => manifest({ a: '1', b: '1', new: version, c: '1' })
  expect(await merged(manifest(old), [first, later('1')])).toBe(first)
  expect((await mergeTexts(manifest(old), [first, later('2')])).tree).toBeNull()
})

test('generated objects merge as their keys do, in any order of the sides', async () => {
  type Flat = Record<string, number | undefined>
  const edits = fc.dictionary(
    fc.constantFrom('a', 'b', 'c', 'n.a', 'n.b', 'n.c', 'z'),
    fc.option(fc.nat(2), { nil: undefined }),
    { maxKeys: 3 },
  )
  const nest = (flat: Flat) => {
    const part = (inner: boolean) =>
      Object.fromEntries(Object.entries(flat).filter(([key]) => key.includes('.') === inner))
    return { n: part(true), ...part(false) }
  }
  const property = fc.asyncProperty(
    edits,
    edits,
    edits,
    edits,
    fc.constantFrom(0, 2),
    async (more, a, b, c, indent) => {
      const base: Flat = { a: 0, 'n.b': 0, ...more }
      const text = (flat: Flat) => JSON.stringify(nest({ ...base, ...flat }), null, indent)
      const changes = [a, b, c].flatMap((side) =>
        Object.entries(side).filter(([key, value]) => value !== base[key]),
      )
      const expected = Object.fromEntries(changes)
      const outcome = await mergeTexts(text({}), [text(a), text(b), text(c)])
      expect((await mergeTexts(text({}), [text(c), text(a), text(b)])).tree).toBe(outcome.tree)
      if (changes.some(([key, value]) => expected[key] !== value)) expect(outcome.tree).toBeNull()
      else expect(JSON.parse(filesOf(outcome.tree)['p.json'] as string)).toEqual(JSON.parse(text(expected)))
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 600 })
})
