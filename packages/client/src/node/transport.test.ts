import { once } from 'node:events'
import { createServer } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createClient } from '../client.ts'
import { overFetch } from '../transport.ts'
import { overHttp } from './transport.ts'

describe.each(Object.entries({ overFetch, overHttp }))('%s', (_name, transport) => {
  async function clientOf(answer) {
    const server = createServer(answer)
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    return createClient({ url: `http://127.0.0.1:${server.address().port}`, token: 't' }, transport)
  }

  test('text that is cut inside a character arrives whole, and bytes go up and down', async () => {
    const client = await clientOf((request, response) => {
      if (request.method === 'POST') return request.pipe(response.setHeader('content-disposition', 'inline'))
      const bytes = Buffer.from('"é"')
      response.write(bytes.subarray(0, 2), () => setTimeout(() => response.end(bytes.subarray(2)), 20))
    })
    expect(await client.call('GET /runs')).toBe('é')
    const download = await client.call('POST /runs', { body: new Blob([Buffer.from([0, 255])]) })
    expect([...new Uint8Array(await download.arrayBuffer())]).toEqual([0, 255])
  })

  test('an answer that breaks off means that the server is gone, and an abort gives its reason', async () => {
    const client = await clientOf((request, response) => {
      if (request.url === '/api/runs') response.write('[', () => response.destroy())
    })
    await expect(client.call('GET /runs')).rejects.toMatchObject({ code: 'server-unreachable' })
    const signal = AbortSignal.timeout(20)
    await expect(client.call('GET /status', { signal })).rejects.toMatchObject({ name: 'TimeoutError' })
  })
})
