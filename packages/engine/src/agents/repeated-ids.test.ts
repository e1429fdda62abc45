import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { call, scripted } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { compactBranch } from '../model/index.ts'

/** An environment whose model server names every call `call_0`, as some local ones do. */
async function repeatingIds({ model, environment }) {
  const relay = createServer(async (request, response) => {
    const { method, url, headers } = request
    const body = method === 'POST' ? await buffer(request) : undefined
    const answer = await fetch(model.url + url, { method, headers, body })
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
    response.end((await answer.text()).replace(/toolu_[\w-]+/g, 'call_0'))
  })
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
  await compactBranch(h.engine, root.id, {})
  expect([root.result.summary, (await h.send(root.id, 'Plan two')).result.summary]).toEqual([
    'Did A.',
    'Did B.',
  ])
})
