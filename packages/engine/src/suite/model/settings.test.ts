import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  changeModelSettings,
  chooseModel,
  forgetConnection,
  listModels,
  modelSettings,
  saveConnection,
  testConnection,
} from '@anabranch/agent'
import { environmentFrom } from '@anabranch/core'
import { httpError, startModelServer } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { findConnection } from '../../../../agent/src/model/access.ts'
import { harness } from '../../engine.fixture.ts'

const KEY = 'sk-typed-into-the-settings'
const respond = () => 'Done.'
const shell = (variables: Record<string, string>) => environmentFrom(variables, null)

async function otherServer(apiKey: string | null = KEY) {
  const server = await startModelServer({ respond, apiKey })
  onTestFinished(() => server.close())
  return server
}

test.each([
  ['missing', '', 'missing-key'],
  ['refused', 'sk-wrong', 'key-refused'],
  ['mangled', 'sk-one two', 'bad-key'],
])('a %s key is an error with a hint, and records nothing', async (_, key, code) => {
  const h = await harness({ respond, mayReject: true })
  const environment = shell({ ANTHROPIC_BASE_URL: h.model.url, ANTHROPIC_API_KEY: key })
  await expect(h.run('Hello', { environment })).rejects.toMatchObject({
    code,
    hint: expect.stringMatching(/key/),
  })
  expect(h.kernel.store.events.latest()).toBe(0)
})

test('a saved key survives a restart, in a file for the user alone, and is in nothing else', async () => {
  const [h, other] = [await harness({ respond }), await otherServer()]
  const shown = await saveConnection(h.engine.agent.models, {
    provider: 'anthropic',
    baseUrl: `${other.url}/v1/`,
    apiKey: KEY,
  })
  expect(shown.connections.anthropic).toEqual({ baseUrl: other.url, source: 'saved', hasKey: true })

  await h.restart()
  await h.run('Hello')
  expect(other.requests.map(({ key }) => key)).toEqual([KEY])
  const holders = readdirSync(h.home, { withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(h.home, entry.name)).includes(KEY))
    .map(({ name }) => [name, statSync(join(h.home, name)).mode & 0o777])
  expect(holders).toEqual([['connections.json', 0o600]])
  expect(forgetConnection(h.engine.agent.models, 'anthropic').connections.anthropic.source).toBe(
    'environment',
  )
  expect(readFileSync(join(h.home, 'connections.json'), 'utf8')).not.toContain(KEY)
})

test('a saved key goes only to the address that it was saved for', async () => {
  const [h, saved, open] = [await harness({ respond }), await otherServer(), await otherServer(null)]
  await saveConnection(h.engine.agent.models, { provider: 'anthropic', baseUrl: saved.url, apiKey: KEY })

  await h.run('Hello', { model: 'local-model', environment: shell({ ANTHROPIC_BASE_URL: open.url }) })
  await testConnection(h.engine.agent.models, {
    provider: 'anthropic',
    baseUrl: open.url,
    model: 'local-model',
  })
  await saveConnection(h.engine.agent.models, { provider: 'anthropic', baseUrl: open.url })
  await h.run('Hello')
  expect(open.requests.map(({ key }) => key)).toEqual([undefined, undefined, undefined])
})

test("a command's own server and key count first, but a stray key does not redirect a saved server", async () => {
  const [h, saved] = [await harness({ respond }), await otherServer()]
  await saveConnection(h.engine.agent.models, { provider: 'anthropic', baseUrl: saved.url, apiKey: KEY })
  const found = (variables: Record<string, string>) =>
    findConnection(h.engine.agent.models, shell(variables), 'anthropic')

  expect(found(h.model.env)).toMatchObject({ baseUrl: h.model.url, apiKey: h.model.apiKey })
  expect(found({ ANTHROPIC_BASE_URL: saved.url })).toMatchObject({ apiKey: KEY })
  expect(found({ ANTHROPIC_API_KEY: 'sk-stray' })).toMatchObject({ baseUrl: saved.url, apiKey: KEY })
})

test('a refused key or a bad address is not saved', async () => {
  const [h, other] = [await harness({ respond }), await otherServer()]
  const save = (baseUrl: string) =>
    saveConnection(h.engine.agent.models, { provider: 'anthropic', baseUrl, apiKey: 'sk-wrong' })
  await expect(save(other.url)).rejects.toMatchObject({ code: 'key-refused' })
  await expect(save('localhost:8080')).rejects.toMatchObject({ code: 'bad-server-url' })
  expect(modelSettings(h.engine.agent.models).connections.anthropic.source).toBe('environment')
})

test('a damaged file of connections is named, and not quoted', async () => {
  const h = await harness({ respond })
  writeFileSync(join(h.home, 'connections.json'), `{"anthropic": ${KEY}`)
  await expect(h.run('Hello')).rejects.toThrow(/connections\.json cannot be read\.$/)
})

test('testing a connection lists its models and tells whether one answers', async () => {
  const h = await harness({ respond })
  const input = { provider: 'anthropic', baseUrl: h.model.url, model: 'local-model' } as const
  const { models, replyMs } = await testConnection(h.engine.agent.models, input)
  expect(models).toContainEqual(expect.objectContaining({ id: 'local-model', price: null }))
  expect(replyMs).not.toBeNull()

  h.model.respond = () => httpError(402)
  await expect(testConnection(h.engine.agent.models, input)).rejects.toMatchObject({ code: 'provider-limit' })
})

test('a run goes through an OpenAI-compatible server once that is the default', async () => {
  const [h, local] = [await harness({ respond }), await otherServer(null)]
  await saveConnection(h.engine.agent.models, { provider: 'openai', baseUrl: `${local.url}/v1` })
  changeModelSettings(h.engine.agent.models, { model: { provider: 'openai', model: 'local-model' } })

  const base = await h.run('Hello')
  const [onClaude] = await h.fork(base.id, ['Again'], { model: 'claude-sonnet-5-6' })
  expect(local.requests.map(({ protocol }) => protocol)).toEqual(['openai'])
  expect(onClaude).toMatchObject({ model: { provider: 'anthropic' }, result: { verdict: 'done' } })
})

test("a user's price counts from the next request on, and can be taken back", async () => {
  const h = await harness({ respond })
  changeModelSettings(h.engine.agent.models, {
    overrides: { 'local-model': { price: { input: 0, output: 1_000_000 } } },
  })
  await h.restart()
  const branch = await h.run('Hello', { model: 'local-model' })
  expect(branch.costUsd).toBe(branch.usage.output)

  changeModelSettings(h.engine.agent.models, { overrides: { 'local-model': null } })
  expect(
    (await listModels(h.engine.agent.models)).models.find(({ id }) => id === 'local-model')?.price,
  ).toBeNull()
  expect(h.branch(branch.id).costUsd).toBe(branch.costUsd)
})

test('a fork keeps the effort only if it keeps the model', async () => {
  const h = await harness({ respond })
  const inherited = { provider: 'anthropic', model: 'claude-opus-5-6', effort: 'max' } as const
  expect(chooseModel(h.engine.agent.models, h.environment, {}, inherited)).toEqual(inherited)
  expect(
    chooseModel(h.engine.agent.models, h.environment, { model: 'claude-haiku-4-5' }, inherited).effort,
  ).toBeUndefined()
})

test('a shell that names only an OpenAI-compatible server is asked for a model, not for a Claude key', async () => {
  const h = await harness({ respond })
  const environment = shell({ OPENAI_BASE_URL: h.model.openaiUrl, OPENAI_API_KEY: h.model.apiKey })
  await expect(h.run('Hello', { environment })).rejects.toMatchObject({ code: 'model-needed' })
  expect((await h.run('Hello', { environment, model: 'local-model' })).model.provider).toBe('openai')
})
