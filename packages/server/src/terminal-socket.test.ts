import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { terminalSocketArguments } from '@anabranch/client'
import { until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { served } from './server.fixture.ts'

async function withTerminal() {
  const server = await served()
  const root = await server.run('Begin')
  const { id } = await server.client.call('POST /steps/:step/terminals', {
    params: { step: root.id },
    body: {},
  })
  const [url, protocols] = terminalSocketArguments(server, id)
  async function connect() {
    const socket = new WebSocket(url, protocols)
    const messages = []
    socket.on('message', (data) => messages.push(JSON.parse(data)))
    await once(socket, 'open')
    const screen = () => messages.map(({ text = '' }) => text).join('')
    return { socket, messages, screen, type: (text) => socket.send(JSON.stringify({ type: 'input', text })) }
  }
  return { server, root, id, url, protocols, connect }
}

async function refusal(...args) {
  const [, response] = await once(new WebSocket(...args), 'unexpected-response')
  return [response.statusCode, (await json(response)).error.code]
}

test("a terminal's socket has the API's guards", async () => {
  const { server, url, protocols } = await withTerminal()
  expect(await refusal(url)).toEqual([401, 'bad-token'])
  expect(await refusal(`${url}?token=${server.token}`)).toEqual([401, 'bad-token'])
  expect(await refusal(url, ['anabranch', 'bearer.wrong'])).toEqual([401, 'bad-token'])
  for (const origin of ['http://other.test', 'http://127.0.0.1:1', 'null'])
    expect(await refusal(url, protocols, { origin })).toEqual([403, 'foreign-origin'])
  expect(await refusal(url, protocols, { headers: { host: 'other.test' } })).toEqual([403, 'foreign-host'])
  expect(await refusal(...terminalSocketArguments(server, 'none'))).toEqual([404, 'unknown-terminal'])

  const headers = { authorization: `Bearer ${server.token}` }
  await once(new WebSocket(url, { headers, origin: server.url }), 'open')
  expect((await fetch(url.replace('ws', 'http'), { headers })).status).toBe(400)
})

test('a shell outlasts a bad message and its socket, and the next client sees what it printed', async () => {
  const { server, root, id, connect } = await withTerminal()
  const first = await connect()
  first.type('word=$((6 * 7)); echo "first $word"\r')
  await until(() => first.screen().includes('first 42'))
  first.socket.send(JSON.stringify({ type: 'resize', columns: 0, rows: -1 }))
  expect((await once(first.socket, 'close'))[0]).toBe(1008)
  const open = () => server.client.call('GET /runs/:run/terminals', { params: { run: root.run } })
  expect(await open()).toMatchObject([{ id }])

  const second = await connect()
  second.type('echo $word > answer; exit\r')
  await once(second.socket, 'close')
  expect(second.messages[0]).toMatchObject({ type: 'replay', text: expect.stringContaining('first 42') })
  const { terminal } = second.messages.at(-1)
  expect(terminal).toMatchObject({ ended: true, exitCode: 0, recorded: [(await server.rest(root)).head] })
  expect(await open()).toEqual([])
})

test('a request that offers HTTP/2 is answered as any other', async () => {
  const { url, token } = await served()
  const headers = { authorization: `Bearer ${token}`, connection: 'Upgrade', upgrade: 'h2c' }
  const body = JSON.stringify({ prompt: 'Begin', project: null })
  const [response] = await once(request(`${url}/api/runs`, { method: 'POST', headers }).end(body), 'response')
  expect(await json(response)).toMatchObject({ number: '1' })
})
