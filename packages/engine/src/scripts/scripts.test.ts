import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

test("a script's next agent gets the usual model, not the one that its first agent asked for", async () => {
  const h = await harness({ respond: () => 'Done.' })
  const usual = await h.run('Any')
  const first = await h.run('Cheap', { origin: 'script', model: 'claude-haiku-4-5' })
  const second = await h.rest(await h.engine.scripts.addRoot(first.run, { origin: 'script', prompt: 'Hard' }))
  expect([first.model.model, second.model]).toEqual(['claude-haiku-4-5', usual.model])
})
