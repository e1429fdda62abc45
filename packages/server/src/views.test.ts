import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { served } from './server.fixture.ts'

const branchOf = (app, { id }) => app.client.call('GET /branches/:branch', { params: { branch: id } })
const runOf = (app, { run }) => app.client.call('GET /runs/:run', { params: { run } })
const undo = (app, { run }) => app.client.call('POST /undo', { body: { run } })
const fork = async (app, { id }, variants, body) =>
  Promise.all(
    (
      await app.client.call('POST /steps/:step/forks', { params: { step: id }, body: { variants, ...body } })
    ).map(app.rest),
  )

test('a result says when a merge or an edit has changed the files since, until that is undone', async () => {
  const app = await served({
    respond: scripted(
      { Write: [call('write_file', { path: 'a', content: 'a' }), 'Written.'] },
      () => 'Done.',
    ),
  })
  const root = await app.run('Begin', { options: { autoApprove: true, check: 'true' } })
  const [writer] = await fork(app, root, [{ prompt: 'Write' }])
  expect(writer.result.filesChangedSince).toBeUndefined()

  await app.client.call('POST /branches/:branch/merges', {
    params: { branch: root.id },
    body: { sources: [writer.id] },
  })
  expect((await branchOf(app, root)).result).toEqual({ ...root.result, filesChangedSince: true })
  await undo(app, root)
  expect((await branchOf(app, root)).result).toEqual(root.result)

  await app.client.call('POST /branches/:branch/files', {
    params: { branch: root.id },
    body: { files: [{ path: 'b', base64: '' }] },
  })
  expect((await branchOf(app, root)).result.filesChangedSince).toBe(true)
  await app.client.call('POST /branches/:branch/send', {
    params: { branch: root.id },
    body: { prompt: 'Look' },
  })
  expect((await app.rest(root)).result.filesChangedSince).toBeUndefined()
})

test('a question that forks have answered needs nobody, until they are undone', async () => {
  const app = await served({
    respond: scripted({ Ask: [call('finish', { verdict: 'blocked', summary: 'May I?' })] }, () => 'Done.'),
  })
  const root = await app.run('Ask')
  expect((await runOf(app, root)).needsYou).toBe(1)
  await fork(app, root, [{ prompt: 'Yes.' }, { prompt: 'No.' }])
  expect((await runOf(app, root)).needsYou).toBe(0)
  expect((await branchOf(app, root)).result).toMatchObject({ verdict: 'blocked', answeredInForks: true })
  await undo(app, root)
  expect((await runOf(app, root)).needsYou).toBe(1)
})

test('each retry has a name of its own', async () => {
  const app = await served()
  const retry = async ({ id }) =>
    app.rest(await app.client.call('POST /branches/:branch/retry', { params: { branch: id }, body: {} }))
  const root = await app.run('Begin')
  const first = await retry(root)
  const labels = [first, ...(await Promise.all([retry(first), retry(root)]))].map(({ label }) => label)
  expect(labels.sort()).toEqual([1, 2, 3].map((number) => `Begin (retry ${number})`))
})

test("a variant's own model is used, and a price that is entered later bills only what had none", async () => {
  const app = await served()
  const root = await app.run('Begin')
  const [usual, local] = await fork(app, root, [{ prompt: 'Go' }, { prompt: 'Go', model: 'local-model' }])
  expect(usual).toMatchObject({ label: 'Go', model: root.model })
  expect(local).toMatchObject({ label: 'local-model: Go', model: { model: 'local-model' }, costUsd: null })
  expect(await runOf(app, root)).toMatchObject({ costUsd: null, unpricedModels: ['local-model'] })

  const price = { input: 1_000_000, output: 0 }
  await app.client.call('PATCH /models/settings', {
    body: { overrides: { 'local-model': { price }, [root.model.model]: { price } } },
  })
  const { input, cacheRead, cacheWrite } = local.usage
  expect((await runOf(app, root)).costUsd).toBeCloseTo(
    root.costUsd + usual.costUsd + input + cacheRead + cacheWrite,
    6,
  )
})

test("completes a step's paths, file names first, and its commands", async () => {
  const app = await served()
  const project = tempFolder({
    'cart/index.js': '',
    'src/deep/Cart.js': '',
    'src/golf-cart.js': '',
    'other.js': '',
    '.claude/commands/ship.md': 'Ship it.',
  })
  const root = await app.run('Begin', { project })
  const complete = (word) =>
    app.client.call('GET /steps/:step/completions', { params: { step: root.id }, query: { word } })
  expect(await complete('@cart')).toEqual(['@src/deep/Cart.js', '@src/golf-cart.js', '@cart/index.js'])
  expect(await complete('/')).toEqual(['/ship'])
  expect(await complete('cart')).toEqual([])
})

test('a step that was named with an accent is found without it', async () => {
  const app = await served()
  const root = await app.run('Begin')
  await app.client.call('PATCH /steps/:step', { params: { step: root.head }, body: { alias: 'Café' } })
  const { hits } = await app.client.call('GET /search', { query: { q: 'cafe' } })
  expect(hits.map(({ step }) => step.id)).toEqual([root.head])
})

test('the operations say that a branch was deleted, until something else is done', async () => {
  const app = await served()
  const root = await app.run('Begin')
  const [, unwanted] = await fork(app, root, [{ prompt: 'Kept' }, { prompt: 'Unwanted' }])
  const deleted = async () => (await app.client.call('GET /operations', { query: { run: root.run } })).deleted
  expect(await deleted()).toBeUndefined()
  await app.client.call('DELETE /branches/:branch', { params: { branch: unwanted.id } })
  expect(await deleted()).toBe('Unwanted')
  await fork(app, root, [{ prompt: 'Later' }])
  expect(await deleted()).toBeUndefined()
})
