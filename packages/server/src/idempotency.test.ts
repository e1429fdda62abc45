import { expect, test } from 'vitest'
import { served } from './server.fixture.ts'

test('a request that is repeated with its key starts work once, and gets the same answer', async () => {
  const app = await served()
  const root = await app.run('Begin')
  const body = { variants: [{ prompt: 'More' }] }
  const fork = (idempotencyKey, input = { body }) =>
    app.client.call('POST /steps/:step/forks', { params: { step: root.id }, idempotencyKey, ...input })

  const [first, during] = await Promise.all([fork('one'), fork('one')])
  await app.rest(first[0])
  expect([during, await fork('one')]).toEqual([first, first])
  expect(app.model.requests).toHaveLength(2)

  await expect(fork('one', { body: { ...body, count: 2 } })).rejects.toMatchObject({ code: 'key-reused' })
  await expect(fork('two', { body: { variants: [{}] } })).rejects.toMatchObject({
    code: 'instruction-needed',
  })
  const others = [await fork('two'), await fork(undefined)]
  expect(new Set([first, ...others].map(([{ id }]) => id)).size).toBe(3)
})
