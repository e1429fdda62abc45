import { expect, test } from 'vitest'
import { begin } from '../suite/project.fixture.ts'
import { swapInText, swapPaths } from './path-swap.ts'

const swap = { from: ['/code/app'], to: '/$&/é' }

test('only whole paths are swapped', () => {
  for (const text of [
    '/code/app',
    'cd /code/app/src',
    '"/code/app".',
    '-I/code/app',
    'file:///code/app',
    '\u001b[1m/code/app:1',
  ]) {
    expect(swapInText(text, swap)).toBe(text.replace('/code/app', () => swap.to))
  }
  for (const text of [
    '/code/app2',
    '/code/app.bak',
    '/code/app-old',
    '/old/code/app',
    './code/app',
    '$(pwd)/code/app',
  ])
    expect(swapInText(text, swap)).toBe(text)
})

test('the bytes around a path are kept, whatever their encoding', () => {
  expect(swapPaths(Buffer.from('\xff /code/app', 'latin1'), swap)).toEqual(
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
