import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'
import { expect, it } from 'vitest'
import { served } from './server.fixture.ts'

it("takes a hook's event only with that recording's token, which opens nothing else", async () => {
  const { client, url, token } = await served()
  const project = tempFolder()
  async function recording(agent) {
    const { id, hooksFolder } = await client.call('POST /recordings', { body: { agent, project } })
    return { id, token: /Bearer (\S+)/.exec(readFileSync(join(hooksFolder, 'header'), 'utf8'))[1] }
  }
  const [own, other] = [await recording('codex'), await recording('claude-code')]
  async function post(path, bearer, { headers, ...event } = {}) {
    const body = JSON.stringify({ hook_event_name: 'SessionEnd', cwd: project, ...event })
    const init = { method: 'POST', headers: { authorization: `Bearer ${bearer}`, ...headers }, body }
    return (await (await fetch(url + path, init)).json()).error?.code
  }
  const hook = `/hooks/${own.id}`
  expect(await post(hook, own.token)).toBeUndefined()
  for (const wrong of [other.token, token, '']) expect(await post(hook, wrong)).toBe('bad-token')
  expect(await post('/hooks/unknown', own.token)).toBe('bad-token')
  expect(await post('/api/recordings', own.token)).toBe('bad-token')
  expect(await post(hook, own.token, { headers: { origin: 'http://example.test' } })).toBe('foreign-origin')
  expect(await post(hook, own.token, { transcript_path: join(project, 'notes.txt') })).toBe('not-a-log')
})
