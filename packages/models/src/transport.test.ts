import { once } from 'node:events'
import { createServer } from 'node:http'
import { gate } from '@anabranch/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { senderFor, strictGateway, text, user } from './gateway.fixture.ts'
import { checkProxy } from './protocol/connection.ts'

const HELLO = [user(text('Hello'))]

// This test comes first, since undici keeps the timer that its first request starts.
test("a request outwaits an hour in a local server's queue", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  for (const protocol of ['openai', 'anthropic']) {
    const queue = gate()
    const { send } = await strictGateway({ respond: () => [queue, 'At last.'] }, { protocol })
    const reply = send(HELLO)
    await queue.reached
    vi.advanceTimersByTime(60 * 60_000)
    queue.open()
    expect((await reply).blocks).toEqual([text('At last.')])
  }
})

/** A proxy that notes where it was asked to go, and goes nowhere. */
async function refusingProxy() {
  const asked: string[] = []
  const server = createServer((request, response) => {
    asked.push(request.url)
    response.writeHead(403).end('Blocked by policy.')
  }).on('connect', (request, socket) => {
    asked.push(`${request.url} ${request.headers['proxy-authorization']}`)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const address = `127.0.0.1:${server.address().port}`
  return { asked, proxy: checkProxy({ http: address, https: `http://me:pw@${address}` }) }
}

test.each(['anthropic', 'openai'])(
  '%s requests go through the proxy, unless they are local',
  async (protocol) => {
    const { asked, proxy } = await refusingProxy()
    const sendTo = (baseUrl) => senderFor({ protocol, baseUrl, apiKey: 'key', proxy }).send(HELLO)
    await expect(sendTo('https://model.invalid')).rejects.toThrow(/through the proxy.*403/)
    await expect(sendTo('http://model.invalid')).rejects.toThrow('Blocked by policy.')
    const { gateway } = await strictGateway({ respond: () => 'Fine.' }, { protocol })
    await senderFor({ ...gateway.connection, proxy }).send(HELLO)
    expect(asked).toEqual([
      `model.invalid:443 Basic ${btoa('me:pw')}`,
      expect.stringMatching('^http://model.invalid/'),
    ])
  },
)

test('a proxy of an unknown kind is refused by name', () => {
  expect(() => checkProxy({ https: 'ftp://me:secret@proxy' })).toThrow(/^HTTPS_PROXY is not the address/)
})
