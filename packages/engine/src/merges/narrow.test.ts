import { expect, test } from 'vitest'
import { smallestFailing } from './narrow.ts'

const failingWith =
  (...causes) =>
  async (subset) =>
    causes.some((cause) => [...cause].every((item) => subset.includes(item)))

test('the smallest failing set is found, also when dropping items one by one ends at a larger one', async () => {
  expect(await smallestFailing([...'abcde'], failingWith('bd'))).toEqual([...'bd'])
  expect(await smallestFailing([...'abcde'], failingWith('ab', 'cde'))).toEqual([...'ab'])
  expect(await smallestFailing([...'abc'], failingWith('abc'))).toEqual([...'abc'])
})

test('a hundred sources take a bounded number of checks, and none twice', async () => {
  const tried = []
  const fails = (subset) => tried.push(subset.join()) && failingWith([7, 50, 93])(subset)
  expect(await smallestFailing([...Array(100).keys()], fails)).toEqual([7, 50, 93])
  expect(tried.length).toBeLessThanOrEqual(164)
  expect(new Set(tried).size).toBe(tried.length)
})
