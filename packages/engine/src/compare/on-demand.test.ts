import { scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { over, tally, write } from './compare.fixture.ts'

const respond = scripted({
  Look: ['Seen.'],
  Mend: [write('state', 'good'), 'Mended.'],
  Spoil: [write('state', 'worse'), 'Spoiled.'],
})

test('checks each head, once for equal files, and changes no verdict and no file', async () => {
  const app = await harness({ files: { state: 'bad' }, respond })
  const root = await app.run('Look')
  const branches = [root, ...(await app.fork(root.id, ['Mend', 'Mend', 'Spoil']))]
  const runs = tally()
  const command = `${runs.mark}; test ! -e litter && touch litter && grep -q good state`

  const job = await over(
    app,
    app.engine.compare.check({ steps: branches.map(({ id }) => id), command, repeat: 2 }),
  )

  expect(job).toMatchObject({ status: 'ended', pending: [] })
  expect(branches.map(({ id }) => app.log(id).at(-1).check.passes)).toEqual([0, 2, 2, 0])
  expect(runs.count()).toBe(6)
  expect(branches.map(({ id }) => app.branch(id))).toEqual(branches)
})

test('refuses steps of two runs', async () => {
  const app = await harness({ respond })
  const steps = [(await app.run('Look')).id, (await app.run('Look')).id]
  expect(() => app.engine.compare.check({ steps, command: 'true' })).toThrow(
    expect.objectContaining({ code: 'other-run' }),
  )
})
