import { until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, runners } from './project.fixture.ts'

const BUSY = 'echo on; while :; do :; done'

/** Starts a command that goes on until it is stopped, and resolves once it has printed. */
async function occupy(branch, command, options) {
  const stopping = new AbortController()
  let printed = false
  const done = branch.run(command, { signal: stopping.signal, onOutput: () => (printed = true), ...options })
  await until(() => printed)
  return () => {
    stopping.abort()
    return done
  }
}

describe.each(andWorker(runners.main))('with the %s runner and one slot', (runner) => {
  const start = () => begin(runner, {}, { limits: { commands: 1 } })

  test('a command waits for one at work, longer than its own timeout, and can be stopped meanwhile', async () => {
    const root = await start()
    let ran = false
    const stop = await occupy(root.fork(), BUSY)
    const queued = root.fork().run('echo ran', { timeoutMs: 2000, onOutput: () => (ran = true) })
    const stopped = await root.fork().run('touch a', { signal: AbortSignal.timeout(2500) })
    expect([stopped.ending, stopped.files.tree, ran]).toEqual(['stopped', root.files.tree, false])
    await stop()
    expect(await queued).toMatchObject({ ending: 'exited', output: 'ran\n' })
  })

  test('a command that only waits gives up its slot', async () => {
    const root = await start()
    const stop = await occupy(root.fork(), 'echo on; sleep 600')
    expect(await root.sh('echo ran')).toBe('ran')
    expect((await stop()).ending).toBe('stopped')
  })

  test('services, programs and dev servers take none', async () => {
    const root = await start()
    const checkout = await root.fork().checkout()
    await checkout.services.start(BUSY)
    await checkout.spawn({ argv: ['cat'] })
    const stop = await occupy(root.fork(), BUSY, { timeoutMs: Number.POSITIVE_INFINITY })
    expect(await root.sh('echo ran')).toBe('ran')
    await stop()
  })
})
