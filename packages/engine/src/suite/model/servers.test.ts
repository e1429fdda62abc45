import { changeModelSettings, saveConnection } from '@anabranch/agent'
import { environmentFrom } from '@anabranch/core'
import { CHAT_PROFILES, call, cutCall, httpError, think } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
)
const CUT_PNG = PNG.subarray(0, 48)
const pasted = (...images) =>
  images.map((bytes) => ({ mediaType: 'image/png', base64: bytes.toString('base64') }))
const imagesOf = ({ blocks }) =>
  blocks.flatMap((block) => block.content ?? block).filter(({ type }) => type === 'image')
const noticesOf = (h, branch) =>
  h
    .log(branch)
    .flatMap(({ detail }) => detail.notices ?? [])
    .map(({ code }) => code)

/** Reads a file, then answers. */
const reading = (path) => (request) =>
  request.prompt === 'Look' && request.replies === 0
    ? [think('First the file.'), call('read_file', { path })]
    : [think('Enough.'), 'Done.']

async function runOn(profile, options) {
  const h = await harness({ profile, mayReject: true, ...options })
  const environment = environmentFrom(
    { OPENAI_BASE_URL: h.model.openaiUrl, OPENAI_API_KEY: h.model.apiKey },
    null,
  )
  await saveConnection(h.engine.agent.models, { provider: 'openai', ...environment.openai })
  const start = (more) => h.run('Look', { provider: 'openai', model: CHAT_PROFILES[profile].model, ...more })
  return { h, start }
}

test.each(Object.keys(CHAT_PROFILES))(
  'on %s a run reads an image, forks at the result and compacts',
  async (profile) => {
    const { h, start } = await runOn(profile, { respond: reading('dot.png'), files: { 'dot.png': PNG } })
    const branch = await start()
    expect(branch.result.verdict).toBe('done')
    const isBlind = 'noVision' in CHAT_PROFILES[profile]
    expect(noticesOf(h, branch.id)).toEqual(isBlind ? ['images-left-out'] : [])
    expect(imagesOf(h.model.requests[1])).toHaveLength(isBlind ? 0 : 1)

    const [fork] = await h.fork(h.log(branch.id).find(({ kind }) => kind === 'tool').id, ['Another way'])
    expect(fork.result.verdict).toBe('done')
    await h.engine.runs.compact(branch.id)
    expect(h.log(branch.id).at(-1).kind).toBe('summary')
  },
)

test("a run's forks share its cache key, and its reasoning outlives a restart", async () => {
  const { h, start } = await runOn('openai', { respond: reading('a.txt'), files: { 'a.txt': 'one' } })
  const branch = await start()
  await h.restart()
  await h.fork(branch.head, ['Left', 'Right'])
  expect(h.model.requests.map(({ body }) => body.prompt_cache_key)).toEqual(Array(4).fill(branch.run))
  expect(h.model.requests[3].blocks.filter(({ signature }) => signature)).toHaveLength(2)
  expect(h.model.rejections).toEqual([])
})

test("the cost that OpenRouter reports is the branch's", async () => {
  const { h, start } = await runOn('openrouter', { respond: () => 'Done.' })
  expect(h.log((await start()).id).at(-1).spend.costUsd).toBe(0.0125)
})

test("a reply that is cut off at the server's cap is not asked for again", async () => {
  const { h, start } = await runOn('deepseek', { respond: () => cutCall('bash', { command: 'ls -la' }) })
  expect((await start()).result.reason.code).toBe('reply-too-long')
  expect(h.model.requests.map(({ body }) => body.max_tokens)).toEqual([8192])
})

test("the user's limit on replies and choice of API count", async () => {
  const { h, start } = await runOn('azure', { respond: () => 'Done.' })
  changeModelSettings(h.engine.agent.models, {
    overrides: { 'team-deployment': { maxOutput: 3000, api: 'responses' } },
  })
  await start()
  expect(h.model.requests[0].body.max_output_tokens).toBe(3000)
  expect(h.model.rejections).toEqual([])
})

test('a workspace is named by a variable or a saved header, whose value is never shown', async () => {
  const h = await harness({ profile: 'workspaces', respond: () => 'Done.', mayReject: true })
  await expect(h.run('Hello')).rejects.toThrow("needs the key's workspace")
  await h.run('Hello', {
    environment: environmentFrom({ ...h.model.env, ANTHROPIC_WORKSPACE_ID: 'wrkspc_1' }, null),
  })
  const save = (more) =>
    saveConnection(h.engine.agent.models, { provider: 'anthropic', baseUrl: h.model.url, ...more })
  await save({ headers: 'anthropic-workspace-id: wrkspc_2' })
  const shown = await save()
  expect(shown.connections.anthropic.headerNames).toEqual(['anthropic-workspace-id'])
  expect(JSON.stringify(shown)).not.toContain('wrkspc')
  await h.restart()
  await h.run('Hello')
  expect(h.model.requests.map(({ headers }) => headers['anthropic-workspace-id'])).toEqual([
    'wrkspc_1',
    'wrkspc_2',
  ])
})

describe('a history that the server refuses', () => {
  test('loses only the image that is cut off, for good', async () => {
    const h = await harness({ respond: () => [think('Hm.'), 'Done.'], mayReject: true })
    const branch = await h.run('Compare', { images: pasted(PNG, CUT_PNG) })
    await h.restart()
    expect((await h.send(branch.id, 'More')).result.verdict).toBe('done')
    expect(h.model.requests.map((request) => imagesOf(request).length)).toEqual([1, 1])
    expect(h.model.rejections).toHaveLength(1)
    expect(noticesOf(h, branch.id)).toEqual(['images-left-out'])
  })

  test('loses a first image that is too large, which no summary could cure', async () => {
    const tooLarge = httpError(400, { message: 'image dimensions exceed max allowed size' })
    const h = await harness({ respond: (request) => (imagesOf(request).length ? tooLarge : 'Done.') })
    expect(noticesOf(h, (await h.run('Look', { images: pasted(PNG) })).id)).toEqual(['images-left-out'])
  })

  test('shows a model with vision the image that another refused', async () => {
    const blind = httpError(400, { message: 'this model does not support image input' })
    const respond = (request) =>
      request.model === 'local-model' && imagesOf(request).length ? blind : 'Done.'
    const h = await harness({ respond })
    const branch = await h.run('Look', { model: 'local-model', images: pasted(PNG) })
    await h.fork(branch.head, ['You too'], { model: 'claude-opus-5-6' })
    expect(h.model.requests.map((request) => imagesOf(request).length)).toEqual([1, 0, 1])
  })

  const refusing = (words, otherwise) => (request) =>
    request.blocks.some(({ thinking }) => thinking === words)
      ? httpError(400, { message: 'messages.1.content.0: Invalid `signature` in `thinking` block' })
      : otherwise(request)

  test('loses its thinking in the middle of a turn, and later thinking stays valid', async () => {
    const respond = refusing('First the file.', reading('a.txt'))
    const h = await harness({ respond, files: { 'a.txt': 'one' }, mayReject: true })
    const branch = await h.run('Look')
    expect(branch.result.verdict).toBe('done')
    const refused = h.model.rejections.length
    await h.restart()
    await h.send(branch.id, 'More')
    expect(h.model.requests.at(-1).blocks.flatMap(({ thinking }) => thinking ?? [])).toEqual(['Enough.'])
    expect(h.model.rejections).toHaveLength(refused)
    expect(noticesOf(h, branch.id)).toEqual(['thinking-left-out'])
  })

  test('can be compacted', async () => {
    const h = await harness({ respond: refusing('Hm.', () => [think('Hm.'), 'Done.']) })
    const { id } = await h.run('Hello')
    await h.engine.runs.compact(id)
    expect(h.log(id).at(-1)).toMatchObject({
      kind: 'summary',
      detail: { notices: [{ code: 'thinking-left-out' }] },
    })
  })

  test('loses nothing when leaving it out does not help', async () => {
    const h = await harness({ respond: () => [think('Hm.'), 'Done.'] })
    const { id } = await h.run('Hello')
    h.model.respond = () => httpError(400, { message: 'This account may not use thinking.' })
    expect((await h.send(id, 'More')).result.reason.code).toBe('request-refused')
    h.model.respond = () => 'Done.'
    await h.send(id, 'Again')
    expect(h.model.requests.at(-1).blocks).toContainEqual(expect.objectContaining({ thinking: 'Hm.' }))
  })
})
