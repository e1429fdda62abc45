import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openCalls } from '@anabranch/conversation'
import { viewGraph } from '@anabranch/graph'
import { call, gate, readFiles, say, scripted, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const finish = (verdict, summary, more) => call('finish', { verdict, summary, ...more })
const write = (path, content) => call('write_file', { path, content })

test('an agent reads, edits and runs commands, one named step each, and the project stays as it was', async () => {
  const files = { 'greet.txt': 'hello\n' }
  const h = await harness({
    files,
    respond: scripted({
      'Shout it': [
        ['## Looking first', call('read_file', { path: 'greet.txt' })],
        call('edit_file', { path: 'greet.txt', old_string: 'hello', new_string: 'HELLO' }),
        call('bash', { command: 'cp greet.txt copy.txt' }),
        call('read_file', { path: 'greet.txt' }),
        'It shouts now.',
      ],
    }),
  })
  const root = await h.run('Shout it')
  expect(h.log(root.id).map((step) => `${step.kind}: ${step.name}`)).toEqual([
    'prompt: Shout it',
    'reply: Looking first',
    'tool: Read greet.txt',
    'reply: Call edit_file',
    'tool: Edit greet.txt',
    'reply: Call bash',
    'tool: cp greet.txt copy.txt',
    'reply: Call read_file',
    'tool: Read greet.txt (2)',
    'reply: It shouts now.',
  ])
  expect(root).toMatchObject({
    status: 'ended',
    result: { verdict: 'done', summary: 'It shouts now.' },
    changes: { files: 2, added: 2, removed: 1 },
  })
  expect(h.filesAt(root.id)).toEqual({ 'greet.txt': 'HELLO\n', 'copy.txt': 'HELLO\n' })
  expect(readFiles(h.project)).toEqual(files)
})

test('a bad call goes back to the model as an error, and changes nothing', async () => {
  const outside = tempFolder()
  const calls = [
    call('teleport', {}),
    call('write_file', { path: 7 }),
    write('../escape.txt', 'x'),
    write(join(outside, 'escape.txt'), 'x'),
    write('link/escape.txt', 'x'),
  ]
  const h = await harness({
    files: { link: { symlink: outside } },
    respond: scripted({ '': [calls, 'I see.'] }),
  })
  const root = await h.run('start')
  const { toolResults } = h.model.requests[1]
  expect(toolResults.map((result) => result.isError)).toEqual(calls.map(() => true))
  expect(toolResults.map((result) => result.text)).toEqual(
    [/no tool "teleport"/, /path/, /project/, /project/, /project/].map((text) =>
      expect.stringMatching(text),
    ),
  )
  expect(new Set(h.log(root.id).map((step) => step.tree)).size).toBe(1)
  expect(readFiles(outside)).toEqual({})
})

test('a run that cannot start is refused with a hint, and leaves no run', async () => {
  const h = await harness({ files: { 'a.txt': 'a' }, respond: () => 'Done.', mayReject: true })
  const withKey = (apiKey) => ({
    environment: { ...h.environment, anthropic: { baseUrl: h.model.url, apiKey } },
  })
  const refusals = [
    [/prompt is empty/, '  '],
    [/no folder/, 'go', { project: join(h.project, 'missing') }],
    [/a file, not a folder/, 'go', { project: join(h.project, 'a.txt') }],
    [/key/i, 'go', withKey(undefined)],
    [/key/i, 'go', withKey('sk-wrong')],
  ]
  for (const [message, ...input] of refusals) {
    await expect(h.startRun(...input)).rejects.toMatchObject({
      message: expect.stringMatching(message),
      hint: expect.stringMatching(/\w/),
    })
  }
  expect([h.kernel.store.runs.list(), h.kernel.store.objects.count(), h.model.requests]).toEqual([[], 0, []])
})

describe('verdicts', () => {
  test('finish ends the branch without another request, with the checksums of its artifacts', async () => {
    const h = await harness({
      respond: scripted({
        '': [[write('out.md', 'text'), finish('done', 'Wrote it.', { artifacts: ['./out.md'] })]],
      }),
    })
    const { result } = await h.run('start')
    const sha256 = createHash('sha256').update('text').digest('hex')
    expect(result).toEqual({ verdict: 'done', summary: 'Wrote it.', artifacts: [{ path: 'out.md', sha256 }] })
    expect(h.model.requests).toHaveLength(1)
  })

  test('a blocked branch goes on when it is answered, and calls after finish never run', async () => {
    const h = await harness({
      respond: scripted({
        start: [[finish('blocked', 'Which colour?'), write('late.txt', 'x')]],
        Blue: ['Blue it is.'],
      }),
    })
    const root = await h.run('start')
    expect(root.result).toMatchObject({ verdict: 'blocked', summary: 'Which colour?' })
    expect((await h.send(root.id, 'Blue')).result).toMatchObject({ verdict: 'done', summary: 'Blue it is.' })
    expect(h.filesAt(root.id)).toEqual({})
    expect(h.kernel.store.branches.resultAt(root.head).verdict).toBe('blocked')
  })

  test.each([
    ['by finish', finish('done', 'Trust me.')],
    ['by a plain answer', 'Trust me.'],
  ])(
    'a missing artifact, claimed %s, goes back to the model three times and then fails the branch',
    async (_, claim) => {
      const h = await harness({ respond: () => claim })
      const { result } = await h.run('start', { branchOptions: { artifacts: ['report.md'] } })
      expect(result).toMatchObject({ verdict: 'failed', reason: { code: 'missing-artifact' } })
      expect(h.model.requests).toHaveLength(4)
    },
  )

  test('an artifact that no file of the project could be is refused before a model is asked', async () => {
    const h = await harness({ files: { 'a.txt': 'a' }, respond: () => 'Done.' })
    const declaring = (path) => h.run('start', { branchOptions: { artifacts: [path] } })
    for (const path of ['../report.md', '/elsewhere/report.md', '~/report.md'])
      await expect(declaring(path)).rejects.toMatchObject({ code: 'outside-project' })
    await expect(declaring('.')).rejects.toMatchObject({ code: 'invalid-path' })
    expect(h.model.requests).toEqual([])
    expect((await declaring(`${h.project}/a.txt`)).result.artifacts).toMatchObject([{ path: 'a.txt' }])
  })

  test('output that fails its schema can be corrected, and a fork inherits neither schema nor artifacts', async () => {
    const schema = { type: 'object', properties: { count: { type: 'number' } }, required: ['count'] }
    const turns = [
      write('a.txt', 'a'),
      finish('done', 'Counted.', { output: { count: 'three' } }),
      finish('done', 'Counted.', { output: { count: 3 } }),
    ]
    const h = await harness({ respond: scripted({ start: turns, other: ['Fine.'] }) })
    const root = await h.run('start', { branchOptions: { schema, artifacts: ['a.txt'] } })
    expect(h.model.requests[2].toolResults[0].text).toContain('output/count must be number')
    expect(root.result).toMatchObject({ verdict: 'done', output: { count: 3 } })
    const [fork] = await h.fork(h.log(root.id)[0].id, ['other'])
    expect(fork.result).toEqual({ verdict: 'done', summary: 'Fine.', artifacts: [] })
  })

  test('the check decides between done and failed, counts its repeats, and its writes are thrown away', async () => {
    const h = await harness({
      respond: scripted({ start: ['Nothing to do.'], fix: [write('ok', ''), 'Fixed.'] }),
    })
    const root = await h.run('start', {
      options: { check: 'test ! -e litter && touch litter && test -e ok', repeat: 3 },
    })
    expect(root.result).toMatchObject({
      verdict: 'failed',
      summary: 'Nothing to do.',
      reason: { code: 'check-failed' },
      check: { runs: 3, passes: 0, exitCode: 1 },
    })
    const [fork] = await h.fork(root.head, ['fix'])
    expect(fork.result).toMatchObject({ verdict: 'done', check: { runs: 3, passes: 3, exitCode: 0 } })
    expect(h.filesAt(fork.id)).toEqual({ ok: '' })
  })
})

describe('steering and stopping', () => {
  test('a message to a running branch is read after its calls, before the next request', async () => {
    const midway = gate()
    const h = await harness({
      respond: scripted({
        start: [[say('Work', midway, 'ing.'), write('a.txt', 'a')]],
        tabs: ['Tabs it is.'],
      }),
    })
    const root = await h.startRun('start')
    await midway.reached
    await h.kernel.control.sendToBranch(root.id, { prompt: 'Use tabs' })
    expect(h.branch(root.id)).toMatchObject({ status: 'running', queued: ['Use tabs'] })
    midway.open()
    expect((await h.rest(root)).result.summary).toBe('Tabs it is.')
    expect(h.log(root.id).map((step) => step.name)).toEqual([
      'start',
      'Working.',
      'Write a.txt',
      'Use tabs',
      'Tabs it is.',
    ])
  })

  test('a message that arrives during the final answer is not left unread', async () => {
    const midway = gate()
    const h = await harness({
      respond: scripted({ start: [say('All ', midway, 'done.')], more: ['And more.'] }),
    })
    const root = await h.startRun('start')
    await midway.reached
    await h.kernel.control.sendToBranch(root.id, { prompt: 'more' })
    midway.open()
    expect(await h.rest(root)).toMatchObject({ queued: [], result: { summary: 'And more.' } })
  })

  test('a stop in mid-stream records no half reply, and resume asks again', async () => {
    const midway = gate()
    const h = await harness({ respond: () => say('Half', midway, ' and half.') })
    const root = await h.startRun('start')
    await midway.reached
    expect(await h.kernel.control.stopBranch(root.id)).toMatchObject({
      status: 'stopped',
      head: root.head,
      result: null,
    })
    midway.open()
    expect((await h.rest(await h.kernel.control.resumeBranch(root.id))).result.summary).toBe('Half and half.')
    await expect(h.kernel.control.resumeBranch(root.id)).rejects.toMatchObject({ code: 'instruction-needed' })
  })

  test('a branch that is stopped before it starts makes no request', async () => {
    const h = await harness({ respond: () => 'Done.' })
    const root = await h.startRun('start')
    expect((await h.kernel.control.stopBranch(root.id)).status).toBe('stopped')
    expect(h.model.requests).toEqual([])
  })

  test('a stop ends the running command, and keeps what it wrote', async () => {
    const started = join(tempFolder(), 'started')
    const h = await harness({
      respond: () => call('bash', { command: `echo partial > a.txt; touch '${started}'; sleep 600` }),
    })
    const root = await h.startRun('start')
    await until(() => existsSync(started))
    expect((await h.kernel.control.stopBranch(root.id)).status).toBe('stopped')
    expect(h.filesAt(root.id)).toEqual({ 'a.txt': 'partial\n' })
  })
})

describe('after a restart', () => {
  test('everything recorded is there, and a branch that was running is interrupted and resumes', async () => {
    const midway = gate()
    const h = await harness({
      files: { 'a.txt': 'a' },
      respond: scripted({ start: [write('b.txt', 'b'), 'Done.'], slow: [say('Slow', midway, 'ly.')] }),
    })
    const root = await h.run('start')
    const [fork] = await h.startFork(root.head, ['slow'])
    await midway.reached
    const graph = () => viewGraph(h.kernel, h.kernel.store.runs.find(root.run))
    const before = graph()

    await h.restart()
    expect(graph().steps).toEqual(before.steps)
    expect(graph().branches).toMatchObject([root, { status: 'interrupted' }])
    midway.open()
    expect((await h.rest(await h.kernel.control.resumeBranch(fork.id))).result.summary).toBe('Slowly.')
    expect(h.filesAt(fork.id)).toEqual({ 'a.txt': 'a', 'b.txt': 'b' })
  })

  test('a command whose outcome was never recorded is not run again, and the model is told', async () => {
    const counter = join(tempFolder(), 'runs')
    const h = await harness({
      respond: scripted({
        '': [call('bash', { command: `printf x >> '${counter}'` }), (request) => request.toolResults[0].text],
      }),
    })
    const root = await h.run('start', { options: { autoApprove: false } })
    // The state that a kill leaves between a command's start and its result.
    h.kernel.store.branches.update(root.id, {
      status: 'running',
      approval: null,
      inFlight: openCalls(h.kernel.history.at(root.head))[0].id,
    })
    await h.restart()
    const resumed = await h.rest(
      await h.kernel.control.resumeBranch(root.id, { options: { autoApprove: true } }),
    )
    expect(resumed.result.summary).toMatch(/interrupted before its outcome was recorded/)
    expect(() => readFileSync(counter)).toThrow(/ENOENT/)
  })
})
