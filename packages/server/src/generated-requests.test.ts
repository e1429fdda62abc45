import { call, scripted, seededRandom, tempFolder } from '@anabranch/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { served } from './server.fixture.ts'

// None of these is an address, a path outside the test's folders, or a command that does anything.
const ODD_TEXTS = [
  '',
  ' ',
  'x',
  'a.txt',
  'a/../a.txt',
  '\0',
  '\ud83d',
  '"\'%_*',
  '__proto__',
  '-1',
  'é'.repeat(5000),
]
const ODD_NUMBERS = [0, 1, 2, -1, 0.5, 1e15, -1e300]

/** Mostly what the schema allows, with real ids where a name suggests one, and now and then anything else. */
function generate(schema, name, real, random) {
  const next = (inner, innerName = name) => generate(inner, innerName, real, random)
  if (random.next() < 0.02) return random.pick([null, [], {}, true, 7, 'x'])
  if ('const' in schema) return schema.const
  if (schema.enum) return random.pick(schema.enum)
  if (schema.anyOf ?? schema.oneOf) return next(random.pick(schema.anyOf ?? schema.oneOf))
  if (schema.type === 'null') return null
  if (schema.type === 'boolean') return random.next() < 0.5
  if (schema.type === 'number' || schema.type === 'integer')
    return random.pick(random.next() < 0.7 ? [1, 2] : ODD_NUMBERS)
  if (schema.type === 'array')
    return Array.from({ length: random.pick([1, 1, 2]) }, () => next(schema.items ?? {}))
  if (schema.type !== 'object')
    return random.pick(real[name] && random.next() < 0.85 ? real[name] : ODD_TEXTS)
  const wanted = ([key]) => key !== 'environment' && (schema.required?.includes(key) || random.next() < 0.25)
  return Object.fromEntries(
    Object.entries(schema.properties ?? {})
      .filter(wanted)
      .map(([key, inner]) => [key, next(inner, key)]),
  )
}

test('requests generated from the OpenAPI description never give a 500', async () => {
  const edit = (content) => [call('write_file', { path: 'a.txt', content }), 'Wrote.']
  const server = await served({
    respond: scripted({ start: ['Ready.'], left: edit('l\n'), right: edit('r\n'), '': [] }, 'Done.'),
  })
  // A generated setting may name no server, which would mean the provider's own.
  const realFetch = fetch
  vi.stubGlobal('fetch', (url, init) =>
    [server.url, server.model.url].includes(new URL(url.url ?? url).origin)
      ? realFetch(url, init)
      : Promise.reject(new TypeError('fetch failed')),
  )
  onTestFinished(() => vi.unstubAllGlobals())

  const project = tempFolder({ 'a.txt': 'a\n' })
  const root = await server.run('start', { project })
  const variants = [{ prompt: 'left' }, { prompt: 'right' }]
  const forks = await Promise.all(
    (
      await server.client.call('POST /steps/:step/forks', { params: { step: root.id }, body: { variants } })
    ).map(server.rest),
  )
  const merge = await server.client.call('POST /branches/:branch/merges', {
    params: { branch: forks[0].id },
    body: { sources: [forks[1].id] },
  })
  const branch = [root, ...forks].map(({ id }) => id)
  const step = (await server.client.call('GET /runs/:run/graph', { params: { run: root.run } })).steps.map(
    ({ id }) => id,
  )
  const sides = Object.fromEntries(
    ['branch', 'branches', 'sources', 'take', 'prefer'].map((name) => [name, branch]),
  )
  const real = {
    ...sides,
    step,
    against: step,
    run: [root.run],
    merge: [merge.id],
    project: [project],
    path: ['a.txt'],
    prompt: ['go'],
    check: ['true'],
  }

  const headers = { authorization: `Bearer ${server.token}` }
  const { paths } = await (await fetch(`${server.url}/api/openapi.json`, { headers })).json()
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, spec]) => ({ path, method, ...spec })),
  )
  const random = seededRandom(Number(process.env.SEED ?? 1))
  const statuses = []
  // Deleting comes last, so that the others have something to work on.
  for (const { path, method, parameters, requestBody } of operations.toSorted(
    (a, b) => (a.method === 'delete') - (b.method === 'delete'),
  )) {
    for (let attempt = 0; attempt < 8; attempt++) {
      const value = ({ schema, name }) => Buffer.from(String(generate(schema, name, real, random))).toString()
      const url = new URL(
        path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(value({ schema: {}, name }))),
        server.url,
      )
      for (const parameter of parameters) {
        if (parameter.in === 'query' && (parameter.required || random.next() < 0.5))
          url.searchParams.set(parameter.name, value(parameter))
      }
      const body =
        requestBody &&
        JSON.stringify(generate(requestBody.content['application/json']?.schema ?? {}, '', real, random))
      const response = await fetch(url, { method: method.toUpperCase(), headers, body })
      statuses.push(response.status)
      if (response.status === 500)
        expect.soft(await response.text(), `${method} ${url} ${body}`.slice(0, 500)).toBe('no 500')
      else await response.body?.cancel()
    }
  }
  expect(statuses.filter((status) => status === 200).length).toBeGreaterThan(statuses.length / 4)
}, 180_000)
