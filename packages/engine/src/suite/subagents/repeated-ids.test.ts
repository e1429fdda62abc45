import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { call, scripted } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

/** An environment whose model server names every call `call_0`, as some local ones do. */
async function repeatingIds({ model, environment }) {
  async function forward(request, response) {
    const { method, url } = request
    const { 'content-length': _length, ...headers } = request.headers
    const body = method === 'POST' ? await buffer(request) : undefined
    const answer = await fetch(model.url + url, { method, headers, body })
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
    response.end((await answer.text()).replace(/toolu_[\w-]+/g, 'call_0'))
  }
  // A branch may still be asking when its test ends and the model server closes.
  const relay = createServer((request, response) =>
    forward(request, response).catch(() => response.destroy()),
  )
  await once(relay.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => relay.close().closeAllConnections())
  const baseUrl = `http://127.0.0.1:${relay.address().port}`
  return { ...environment, anthropic: { ...environment.anthropic, baseUrl } }
}

const delegate = (tool, prompt) => [
  call(tool, { tasks: [{ prompt }] }),
  (request) => JSON.parse(request.toolResults[0].text)[0].summary,
]

test('a call with the id of one that was summarized away gets children of its own', async () => {
  const h = await harness({
    respond: scripted({
      'Plan one': delegate('fork', 'task A'),
      'Plan two': delegate('fork', 'task B'),
      'task A': ['Did A.'],
      'task B': ['Did B.'],
      'Summarize this conversation': ['So far so good.'],
    }),
  })
  const root = await h.run('Plan one', { environment: await repeatingIds(h) })
  await h.engine.runs.compact(root.id, {})
  expect([root.result.summary, (await h.send(root.id, 'Plan two')).result.summary]).toEqual([
    'Did A.',
    'Did B.',
  ])
})

test("a fresh agent's call is not taken for its parent's, or for its sibling's", async () => {
  const h = await harness({
    respond: scripted({
      Plan: [call('spawn', { tasks: [{ prompt: 'task A' }, { prompt: 'task B' }] }), 'Planned.'],
      'task A': [call('bash', { command: 'touch a' }), 'Did A.'],
      'task B': [call('bash', { command: 'touch b' }), 'Did B.'],
      Instead: [(request) => request.text],
    }),
  })
  const options = { autoApprove: false }
  const root = await h.run('Plan', { options, environment: await repeatingIds(h) })
  const allowFirst = () =>
    h.kernel.control.answerApproval(root.id, { decision: 'once', call: root.approval.call })
  allowFirst()
  const [, a, b] = h.kernel.store.branches.ofRun(root.run)
  expect((await h.rest(a)).result?.summary).toBe('Did A.')
  expect((await h.rest(root)).approval.command).toBe('touch b')
  expect(allowFirst).toThrow(expect.objectContaining({ code: 'not-waiting' }))
  expect((await h.send(b.id, 'Instead')).result.summary).not.toContain('You are a fork')
})
