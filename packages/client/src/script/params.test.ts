import { Readable } from 'node:stream'
import { expect, test } from 'vitest'
import { parallel } from './parallel.ts'
import { copyJson } from './params.ts'

const cycle = { name: 'loop' }
cycle.self = cycle

test.each([
  ['params.db.client is a function', { db: { client() {} } }],
  ['params.when is an instance of Date', { when: new Date(0) }],
  ['params.cycle.self is part of a cycle', { cycle }],
  ['params["a b"][1] is a symbol', { 'a b': [0, Symbol('x')] }],
  ['params.later is an instance of Promise', { later: Promise.resolve() }],
  ['params.input is an instance of Readable', { input: new Readable() }],
  ['params.ratio is NaN', { ratio: Number.NaN }],
  ['params.limit is -Infinity', { limit: -Infinity }],
  ['params.big is a bigint', { big: 1n }],
  ['params.list[0] is undefined', { list: [undefined] }],
])('%s, and is refused by its path', (message, params) => {
  expect(() => copyJson(params, 'params')).toThrow(message)
})

test('JSON values are copied, and one that appears twice is no cycle', () => {
  const shared = { n: 1 }
  const copy = copyJson({ a: shared, b: [shared, null, 'x', false], left: undefined }, 'params')
  shared.n = 2
  expect(copy).toStrictEqual({ a: { n: 1 }, b: [{ n: 1 }, null, 'x', false] })
})

test('parallel lets every thunk finish before it rejects with the first error in order', async () => {
  const finished = []
  const later = () => new Promise(setImmediate)
  const thunks = [
    () => later().then(() => Promise.reject(new Error('first'))),
    () => {
      throw new Error('second')
    },
    () =>
      later()
        .then(later)
        .then(() => finished.push('third')),
  ]
  await expect(parallel(thunks)).rejects.toThrow('first')
  expect(finished).toEqual(['third'])
})
