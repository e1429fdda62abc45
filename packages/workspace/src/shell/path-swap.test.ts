import { expect, test } from 'vitest'
import { begin } from '../suite/project.fixture.ts'
import { swapInText, swapPaths } from './path-swap.ts'

const swap = { from: ['/work/app'], to: '/$&/é' }

test('only whole paths are swapped', () => {
  for (const text of [
    '/work/app',
    'cd /work/app/src',
    '"/work/app".',
    '-I/work/app',
    'file:///work/app',
    '\u001b[1m/work/app:1',
  ]) {
    expect(swapInText(text, swap)).toBe(text.replace('/work/app', () => swap.to))
  }
  for (const text of [
    '/work/app2',
    '/work/app.bak',
    '/work/app-old',
    '/old/work/app',
    './work/app',
    '$(pwd)/work/app',
  ])
    expect(swapInText(text, swap)).toBe(text)
})

test('the bytes around a path are kept, whatever their encoding', () => {
  expect(swapPaths(Buffer.from('\xff /work/app', 'latin1'), swap)).toEqual(
    Buffer.concat([Buffer.of(255), Buffer.from(' /$&/é')]),
  )
})

test("a checkout's path is hidden even when it is printed a byte at a time", async () => {
  const branch = await begin('directory', {})
  const chunks = []
  await branch.sh('pwd | fold -w 1 | while read -r c; do printf %s "$c"; sleep 0.001; done', {
    onOutput: (text) => chunks.push(text),
  })
  expect(chunks.join('')).toBe(branch.project)
})
