import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

test('a step is found, renamed and bookmarked, and its run archived and deleted', async () => {
  const cli = await commandLine({ respond: () => 'The answer is marmalade.' })
  await cli.serve()
  const value = async (...args) => (await cli.json(args)).value
  const root = await value('run', 'What is it?')

  expect((await cli.run(['search', 'marmal'])).stdout).toContain(root.head)
  await cli.run(['rename', root.head, 'the answer'])
  expect(await value('bookmark', root.head)).toMatchObject({ alias: 'the answer', bookmarked: true })
  expect(await value('archive', root.id)).toMatchObject([{ id: root.id, archived: true }])
  expect(await value('archive', root.run)).toMatchObject({ id: root.run, archived: true })

  expect((await cli.run(['delete', root.run])).status).toBe(2)
  expect(await value('delete', root.run, '--yes')).toEqual({ ok: true })
  expect(await value('runs')).toEqual([])
})
