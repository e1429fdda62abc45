import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { routes } from '@anabranch/core/api'
import { tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { served } from './server.fixture.ts'

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function raw(url, method, path, headers = {}, body = undefined) {
  const [response] = await once(request(url, { method, path, headers, agent: false }).end(body), 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

const everyRoute = [...Object.keys(routes), 'GET /events', 'GET /openapi.json'].map((key) => {
  const [method, path] = key.split(' ')
  return [method, `/api${path.replace(/:\w+/g, 'x')}`]
})

test('every route refuses a missing or wrong token, a foreign Origin and a foreign Host', async () => {
  const { url, token } = await served()
  const authorization = `Bearer ${token}`
  const attempts = [
    [401, 'bad-token', {}],
    [401, 'bad-token', { authorization: `${authorization}x` }],
    [403, 'foreign-origin', { authorization, origin: 'https://elsewhere.example' }],
    [403, 'foreign-origin', { authorization, origin: 'http://127.0.0.1:1' }],
    [403, 'foreign-origin', { authorization, origin: 'null' }],
    [403, 'foreign-host', { authorization, host: `elsewhere.example:${new URL(url).port}` }],
  ]
  for (const [method, path] of everyRoute) {
    for (const [status, code, headers] of attempts) {
      const response = await raw(url, method, path, headers)
      expect([path, response.status, JSON.parse(response.body).error.code]).toEqual([path, status, code])
      expect(response.headers).not.toHaveProperty('access-control-allow-origin')
    }
  }
  expect((await raw(url, 'GET', '/api/runs', { authorization, origin: url })).body).toBe('[]')
})

test('the explorer is served under a strict policy, and no path climbs out of its folder', async () => {
  const folder = tempFolder({ 'web/index.html': '<h1>explorer</h1>', 'secret.txt': 'not for the web' })
  const { url } = await served({ webRoot: join(folder, 'web') })
  const page = await raw(url, 'GET', '/')
  expect(page.body).toBe('<h1>explorer</h1>')
  expect(page.headers['content-security-policy']).toMatch(/default-src 'self';.*frame-ancestors 'none'/)
  for (const path of [
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/..%2fsecret.txt',
    '/..\\secret.txt',
    `/${folder}/secret.txt`,
  ]) {
    expect(`${(await raw(url, 'GET', path)).status} ${path}`).toMatch(/^40[04] /)
  }
})

test('a request that is not what its route takes gets a readable refusal', async () => {
  const { url, token } = await served()
  const post = async (body) => {
    const response = await raw(url, 'POST', '/api/runs', { authorization: `Bearer ${token}` }, body)
    return `${response.status} ${JSON.parse(response.body).error.message}`
  }
  expect(await post('{"prompt": ')).toMatch(/^400 The body is not JSON/)
  expect(await post('{"prompt": 7, "project": null}')).toMatch(/^400 prompt: .*expected string/)
  expect(await post('{"prompt": "a", "project": null, "modle": "x"}')).toMatch(/^400 .*modle/)
  expect(await post(`${'['.repeat(50_000)}${']'.repeat(50_000)}`)).toMatch(/^400 .*nested more than 100/)
  expect(await post(JSON.stringify({ prompt: 'a'.repeat(4_000_001), project: null }))).toMatch(
    /^413 The prompt is larger than 4.0 MB/,
  )
})

test('the OpenAPI description has every route, and answers fit their schemas', async () => {
  const { url, token, client, run } = await served()
  const { paths } = JSON.parse(
    (await raw(url, 'GET', '/api/openapi.json', { authorization: `Bearer ${token}` })).body,
  )
  expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(Object.keys(routes).length + 1)
  expect(paths['/api/runs'].post.requestBody.content['application/json'].schema.required).toEqual([
    'prompt',
    'project',
  ])

  const root = await run('start')
  const params = { run: root.run, branch: root.id }
  for (const key of [
    'GET /status',
    'GET /projects',
    'GET /runs',
    'GET /runs/:run/graph',
    'GET /branches/:branch/log',
    'GET /demo',
  ]) {
    const answer = await client.call(key, { params })
    expect(routes[key].response.parse(answer)).toEqual(answer)
  }
})
