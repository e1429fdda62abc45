import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, gate, readFiles, scripted, startModelServer, tempFolder, until } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { commandLine, isAlive } from './cli.fixture.ts'

test('twenty commands started at once share one background owner, which then leaves by itself', async () => {
  const cli = await commandLine({ respond: (request) => request.prompt })
  const prompts = Array.from({ length: 20 }, (_, n) => `task ${n}`)
  const outcomes = await Promise.all(prompts.map((prompt) => cli.json(['run', prompt])))
  expect(outcomes.map(({ value }) => value.result.summary)).toEqual(prompts)
  await until(() => !isAlive(cli.ownerPid()))
  expect((await cli.json(['runs'])).value).toHaveLength(20)
}, 180_000)

test("each command works with its own folder, PATH, server and key, never the first one's", async () => {
  const held = gate()
  const script = scripted({
    hold: [[held, 'Held.']],
    '': [call('bash', { command: 'which-one; cat here.txt; env' }), (request) => request.toolResults[0].text],
  })
  const cli = await commandLine({ respond: script, apiKey: 'sk-first-key' })
  const other = await startModelServer({ respond: script, apiKey: 'sk-second-key' })
  onTestFinished(other.close)
  const first = cli.start(['run', 'hold'])
  await held.reached

  const tools = tempFolder({ 'which-one': { content: '#!/bin/sh\necho second tool', executable: true } })
  const env = { ...other.env, PATH: `${tools}:${process.env.PATH}` }
  const { value } = await cli.json(['run', 'look', '--yes'], {
    env,
    cwd: tempFolder({ 'here.txt': 'second folder\n' }),
  })
  expect(value.result.summary).toContain('second tool\nsecond folder')
  expect(value.result.summary).not.toContain('sk-')
  expect([cli.model.requests.length, other.requests.map((request) => request.key)]).toEqual([
    1,
    ['sk-second-key', 'sk-second-key'],
  ])

  const keyless = await cli.json(['fork', value.id, 'more'], { env: { ANTHROPIC_API_KEY: '' } })
  expect([keyless.status, keyless.value.error.message]).toEqual([1, expect.stringMatching(/key/i)])
  held.open()
  expect((await first.ended).status).toBe(0)
  await until(() => !isAlive(cli.ownerPid()))
  for (const content of Object.values(readFiles(cli.home)))
    expect(Buffer.from(content.content ?? content).includes('sk-second-key')).toBe(false)
})

test('serve takes over from an idle background owner, and a second serve prints its address', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.json(['run', 'start'])
  const server = await cli.serve()
  expect(cli.ownerPid()).toBe(server.child.pid)
  expect(new URL(server.url).hash).toContain(`token=${server.token}`)
  const response = await fetch(new URL('/api/runs', server.url), {
    headers: { authorization: `Bearer ${server.token}` },
  })
  expect(await response.json()).toMatchObject([{ title: 'start' }])

  expect(await cli.json(['serve', '--no-open'])).toMatchObject({
    status: 0,
    value: { url: server.url, token: server.token },
  })
  server.child.kill('SIGINT')
  expect((await server.ended).status).toBe(0)
})

test('a killed owner blocks nobody, and its running branch is interrupted', async () => {
  const held = gate()
  const cli = await commandLine({ respond: () => [held, 'Done.'] })
  const server = await cli.serve()
  const running = cli.start(['run', 'start', '--json'])
  await held.reached
  server.child.kill('SIGKILL')
  const { error } = JSON.parse((await running.ended).stdout)
  expect(error.code).toBe('server-unreachable')

  await cli.serve()
  const [run] = (await cli.json(['runs'])).value
  const { value: branches } = await cli.json(['branches', run.id])
  expect(branches).toMatchObject([{ status: 'interrupted' }])
  expect(error.hint).toContain(`anabranch resume ${branches[0].id}`)
})

test('a taken port, an unusable data folder and an owner of another version are refused by name', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  const refusal = async (args, options) => (await cli.json(args, options)).value.error.code
  expect(await refusal(['serve', '--no-open', '--port', new URL(cli.model.url).port])).toBe('port-taken')
  expect(await refusal(['runs'], { env: { ANABRANCH_HOME: join(tempFolder({ file: '' }), 'file') } })).toBe(
    'unusable-data-folder',
  )

  await cli.serve()
  const file = join(cli.home, 'owner.json')
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: '0.0.1' }))
  expect(await refusal(['runs'])).toBe('other-version')
})
