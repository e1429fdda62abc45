import { once } from 'node:events'
import { get } from 'node:http'
import { watchEvents } from '@anabranch/client'
import { call, gate, say, scripted, until } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { served } from './server.fixture.ts'

async function watch(server, after) {
  const events = []
  const done = new AbortController()
  onTestFinished(() => done.abort())
  void watchEvents(server, { after, signal: done.signal, onEvent: (event) => events.push(event) })
  await until(() => events.some((event) => event.type === 'ready'))
  const textOf = (branch) =>
    events.reduce((text, event) => {
      if (event.type === 'ready')
        return event.activities.find((entry) => entry.branch === branch)?.activity.text ?? ''
      if (event.branch !== branch) return text
      return event.type === 'delta' ? text + event.text : (event.activity?.text ?? '')
    }, '')
  const steps = () => events.filter((event) => event.type === 'step').map((event) => event.value.name)
  return { events, textOf, steps }
}

test('a client that joins in mid-reply gets the text so far, and then the rest once', async () => {
  const [first, second] = [gate(), gate()]
  const server = await served({ respond: () => say('One ', first, 'two ', second, 'three.') })
  const early = await watch(server)
  const root = await server.startRun('count')
  await until(() => early.textOf(root.id) === 'One ')

  const late = await watch(server)
  expect(late.textOf(root.id)).toBe('One ')
  first.open()
  await until(() => early.textOf(root.id) === 'One two ' && late.textOf(root.id) === 'One two ')
  second.open()
  await until(() => late.steps().length > 0 && late.textOf(root.id) === '')
  expect(late.steps()).toEqual(['One two three.'])
})

test('a client resumes from its last event, and a head never comes before its step', async () => {
  const server = await served({
    respond: scripted({ '': [call('write_file', { path: 'a', content: 'a' }), 'Wrote.'] }),
  })
  const root = await server.run('start')
  const all = await watch(server, 0)
  expect(all.steps()).toEqual(['start', 'Call write_file', 'Write a', 'Wrote.'])
  const order = all.events.filter((event) => event.type === 'step' || event.type === 'branch')
  expect(order.at(-1).value).toEqual(root)
  expect(order.filter((event) => event.type === 'branch')).toHaveLength(1)

  const resumed = await watch(server, order[1].seq)
  expect(resumed.steps()).toEqual(['Write a', 'Wrote.'])
})

test('a client goes on across a restart of the server with nothing lost or doubled', async () => {
  const server = await served({ respond: (request) => `Heard ${request.prompt}.` })
  const client = await watch(server)
  const root = await server.run('one')
  await server.restart()
  await until(() => server.client.call('GET /status').catch(() => false))
  await server.client.call('POST /branches/:branch/send', {
    params: { branch: root.id },
    body: { prompt: 'two' },
  })
  await until(() => client.steps().includes('Heard two.'))
  expect(client.steps()).toEqual(['one', 'Heard one.', 'two', 'Heard two.'])
})

test('a client whose place is not in this store is told to load everything again', async () => {
  const { events } = await watch(await served(), 1_000_000)
  expect(events.map((event) => event.type)).toEqual(['reset', 'ready'])
})

test('a client that stops reading holds up no agent, and is dropped rather than buffered for ever', async () => {
  const server = await served({ respond: () => 'Done.' })
  const root = await server.run('start')
  const [stalled] = await once(
    get(`${server.url}/api/events`, { headers: { authorization: `Bearer ${server.token}` } }),
    'response',
  )
  const attentive = await watch(server)

  const flood = 60
  for (let n = 1; n <= flood; n++) {
    server
      .engine()
      .kernel.events.progress({ task: 'flood', label: 'x'.repeat(1_000_000), done: n, total: flood })
    await until(() => attentive.events.splice(0).some((event) => event.done === n))
  }
  const [fork] = await server.client.call('POST /steps/:step/forks', {
    params: { step: root.id },
    body: { variants: [{ prompt: 'more' }] },
  })
  expect((await server.rest(fork)).result.verdict).toBe('done')

  let received = 0
  for await (const chunk of stalled) received += chunk.length
  expect(received).toBeLessThan(40_000_000)
})

test('past the limit of open streams the refusal is clear, and a closed one makes room', async () => {
  const { url, token } = await served()
  const open = () => fetch(`${url}/api/events`, { headers: { authorization: `Bearer ${token}` } })
  const streams = await Promise.all(Array.from({ length: 256 }, open))
  expect((await (await open()).json()).error.code).toBe('too-many-streams')
  await streams[0].body.cancel()
  await until(async () => (await open()).ok)
})
