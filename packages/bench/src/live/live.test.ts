import { environmentFrom } from '@anabranch/core'
import { call, removeTempFolders, scripted, startModelServer, think } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { runJourney } from './journey.ts'
import { checkOpenPoints } from './open-points.ts'

async function simulator(options) {
  const server = await startModelServer(options)
  onTestFinished(() => server.close().then(removeTempFolders))
  return server
}

test('the live journey reaches a merge, and reports more from cache for a fork than for a fresh start', async () => {
  const write = call('write_file', { path: 'colour.txt', content: 'green' })
  const server = await simulator({ respond: scripted({ write_file: [write, 'I did.'], '': ['Fine.'] }) })
  const environment = environmentFrom(server.env, null)
  const { rows, merged } = await runJourney({
    environment,
    provider: 'anthropic',
    baseUrl: server.url,
    notes: 200,
  })

  const fromCache = (name: string) =>
    Number(rows.find(([first]) => first.startsWith(name))[2].replace(',', ''))
  expect(fromCache('Fork')).toBeGreaterThan(fromCache('Fresh') + 500)
  expect(merged).toBe('The merge landed, with 1 file.')
})

test.each([true, false])(
  'the live checks find out whether a read renews earlier entries (%s)',
  async (renews) => {
    const server = await simulator({ respond: () => [think('So.'), 'OK'], renewsEarlierEntries: renews })
    const rows = await checkOpenPoints({
      baseUrl: server.url,
      apiKey: server.apiKey,
      wait: server.advanceClock,
    })
    expect(rows[0][1]).toBe(renews ? 'yes' : 'no')
    expect(server.rejections).toEqual([])
  },
)
