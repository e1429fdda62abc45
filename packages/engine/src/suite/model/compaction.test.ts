import { call, httpError, type ReceivedRequest, stopWith, think } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const asksForSummary = (request: ReceivedRequest) => request.prompt.includes('Summarize this conversation')

/** Each file is about 3,000 tokens. */
const files = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [
    `${index}.txt`,
    `secret ${index} ${'word '.repeat(18)}\n`.repeat(120),
  ]),
)

/** Reads the files one by one, and knows from a summary how far it got. */
function reader(request: ReceivedRequest) {
  const last = Math.max(
    -1,
    ...Array.from(request.text.matchAll(/(?:secret|up to) (\d)/g), ([, n]) => Number(n)),
  )
  if (asksForSummary(request)) return [think('Sum up.'), `I have read up to ${last}.`]
  if (request.prompt === 'Report' || last === 9) return [think('Enough.'), 'Done.']
  return [think('Next.'), call('read_file', { path: `${last + 1}.txt` })]
}

test('summarizes before the window fills, and goes on with the task in its own words', async () => {
  const h = await harness({ files, respond: reader, contextWindow: 24_000 })
  const branch = await h.run('Read every file')
  const summary = h.log(branch.id).find(({ kind }) => kind === 'summary')

  expect(branch.result?.verdict).toBe('done')
  expect(summary.spend.usage.cacheRead).toBeGreaterThan(12_000)
  const after = h.model.requests[h.model.requests.findIndex(asksForSummary) + 1]
  expect(after.text).not.toContain('secret')
  expect(after.prompt).toBe('Read every file')

  const [full, fresh] = await Promise.all([summary.parent, summary.id].map((id) => h.engine.runs.context(id)))
  expect(full).toMatchObject({ window: 24_000, compactsAt: 19_200 })
  expect(full.tokens).toBeGreaterThanOrEqual(19_200)
  expect(fresh.tokens).toBeLessThan(6000)
})

test('a fork before, at or after a summary sends what the parent saw there', async () => {
  const h = await harness({ files, respond: reader, contextWindow: 24_000 })
  const log = h.log((await h.run('Read every file')).id)
  const parent = h.model.requests.slice()
  const asked = parent.findIndex(asksForSummary)
  const at = log.findIndex(({ kind }) => kind === 'summary')

  for (const [step, request] of [
    [log[at - 3], parent[asked - 1]],
    [log[at], parent[asked + 1]],
    [log[at + 2], parent[asked + 2]],
  ]) {
    await h.fork(step.id, ['Report'])
    expect(h.model.requests.at(-1).blocks).toEqual([...request.blocks, { type: 'text', text: 'Report' }])
  }
})

test('summarizes when the server says that the context is full, even if that request is too long as well', async () => {
  const tooLong = httpError(400, { message: 'prompt is too long: 9000 tokens > 8000 maximum' })
  const h = await harness({
    files,
    respond: (request) => (request.text.length > 32_000 ? tooLong : reader(request)),
  })
  const branch = await h.run('Read every file')
  expect(branch.result?.verdict).toBe('done')
  expect(h.model.requests.some(({ text }) => text.includes('left out here for length'))).toBe(true)
})

test('asks again without tools when the model answers the request for a summary with a call', async () => {
  const stubborn = (request: ReceivedRequest) =>
    asksForSummary(request) && request.toolNames.length > 0 ? call('glob', { pattern: '*' }) : 'In words.'
  const h = await harness({ respond: stubborn })
  const { id } = await h.run('Hello')
  await h.engine.runs.compact(id)
  expect(h.log(id).map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'summary'])
})

test('a prompt that arrives at a full context follows the summary unchanged', async () => {
  const long = 'abcd'.repeat(12_000)
  const h = await harness({
    contextWindow: 24_000,
    respond: (request) => (asksForSummary(request) ? 'Short.' : 'OK.'),
  })
  const { id } = await h.run(`First ${long}`)
  expect((await h.send(id, `Second ${long}`)).result?.verdict).toBe('done')
  expect(h.model.requests.at(-1).prompt).toBe(`Second ${long}`)
  expect(h.model.requests.at(-1).text).not.toContain('First')
})

test('compacting on request keeps the verdict, and a second time is refused', async () => {
  const h = await harness({ respond: () => 'Done.' })
  const { id, result } = await h.run('Hello')
  expect((await h.engine.runs.compact(id)).result).toEqual(result)
  await expect(h.engine.runs.compact(id)).rejects.toMatchObject({ code: 'nothing-to-compact' })
})

test("a reply that a server's own limit cuts short is not taken for a full context", async () => {
  const h = await harness({ contextWindow: 24_000, respond: () => 'Hello.' })
  const { id } = await h.run('Hello')
  h.model.respond = () => ['On and', stopWith('max_tokens')]
  expect((await h.send(id, 'More')).result?.reason?.code).toBe('reply-too-long')
})
