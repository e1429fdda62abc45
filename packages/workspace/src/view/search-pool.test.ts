import { workerPool } from '@anabranch/concurrency'
import { hashBytes } from '@anabranch/trees'
import { expect, test } from 'vitest'

const pool = workerPool(new URL('./search.ts', import.meta.url).href, 'search-files', 1)

const grep = (pattern, text, options) => {
  const content = { hash: hashBytes(text), encoding: 'raw', data: Buffer.from(text) }
  return pool.run('grep', { pattern, limit: 1, files: [{ path: 'a', content }] }, options)
}

test('a job past its deadline is ended, and those that waited behind it run', async () => {
  const endless = grep(/^(a+)+$/, `${'a'.repeat(100)}!`, { deadlineMs: 1 })
  const waiting = Promise.all([grep(/b/, 'b'), grep(/b/, 'c')])
  await expect(endless).rejects.toMatchObject({ code: 'took-too-long' })
  expect(await waiting).toEqual([[{ path: 'a', line: 1, text: 'b' }], []])
})

test("a job's error keeps its code", async () => {
  const content = { hash: hashBytes('a'), encoding: 'raw', data: Buffer.from('b') }
  const job = pool.run('grep', { pattern: /a/, limit: 1, files: [{ path: 'a', content }] })
  await expect(job).rejects.toMatchObject({ code: 'damaged-object' })
})

test('grep finds text in any encoding that a read shows, and nothing in a binary file', async () => {
  const utf16 = Buffer.from('\ufeffone\r\ntwo\r\n', 'utf16le')
  for (const bytes of [utf16, Buffer.from(utf16).swap16(), Buffer.from('\ufeffone\ntwo')])
    expect(await grep(/^two$/, bytes)).toEqual([{ path: 'a', line: 2, text: 'two' }])
  expect(await grep(/two/, 'one\0two')).toEqual([])
})
