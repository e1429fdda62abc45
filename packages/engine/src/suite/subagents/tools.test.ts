import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { viewBranches } from '@anabranch/graph'
import { call, gate, say, scripted, startModelServer, tempFolder, think, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const write = (path, content) => call('write_file', { path, content })
const finish = (verdict, summary, more) => call('finish', { verdict, summary, ...more })
const tasks = (...prompts) => ({
  tasks: prompts.map((prompt) => (typeof prompt === 'string' ? { prompt } : prompt)),
})
/** A reply that repeats the latest tool results, so that a test reads what the model was told. */
const relay = (request) => request.toolResults.map((result) => result.text).join('\n')
const family = (h, root) => viewBranches(h.kernel, root.run)
const requestsFor = (h, text) => h.model.requests.filter((request) => request.prompt.includes(text))

test("an agent's forks have its whole context, and it gets their results in order and never their transcripts", async () => {
  const slow = gate()
  const schema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
  const h = await harness({
    respond: scripted({
      'The password is plum': [
        [
          think('Split it.'),
          call(
            'fork',
            tasks({ prompt: 'task A', label: 'a', artifacts: ['a.txt'] }, { prompt: 'task B', schema }),
          ),
        ],
        relay,
      ],
      'task A': [['Private musing.', write('a.txt', 'A')], say('A ', slow, 'is done.')],
      'task B': [finish('done', 'B is done.', { output: { n: 2 } })],
    }),
  })
  const started = await h.startRun('The password is plum')
  await until(() => family(h, started)[2]?.status === 'ended')
  slow.open()
  const root = await h.rest(started)

  expect(JSON.parse(root.result.summary)).toMatchObject([
    { branch: '1.1', label: 'a', verdict: 'done', summary: 'A is done.', artifacts: [{ path: 'a.txt' }] },
    { branch: '1.2', verdict: 'done', summary: 'B is done.', output: { n: 2 } },
  ])
  const [child] = requestsFor(h, 'task B')
  expect(child.text).toMatch(/plum[\s\S]*You are a fork, and your task follows[\s\S]*Do only the one task/)
  expect(h.model.requests.at(-1).text).not.toContain('Private musing')
  expect(new Set(h.model.requests.map((request) => JSON.stringify(request.toolNames))).size).toBe(1)
  expect(h.filesAt(root.id)).toEqual({})
})

test('an agent lists its steps and forks from an earlier one, with the files of that step', async () => {
  const h = await harness({
    respond: scripted({
      start: [
        write('f.txt', 'v1'),
        write('f.txt', 'v2'),
        call('steps', {}),
        call('fork', { from: 'Nowhere', ...tasks('look') }),
        call('fork', { from: 'Write f.txt', ...tasks('look') }),
        relay,
      ],
      look: [call('read_file', { path: 'f.txt' }), relay],
    }),
  })
  const root = await h.run('start')
  const [, , , listed, refused] = h.model.requests
  expect(listed.toolResults[0].text.split('\n')).toEqual([
    'start',
    'Call write_file',
    'Write f.txt',
    'Call write_file (2)',
    'Write f.txt (2)',
    'Call steps',
  ])
  expect(refused.toolResults).toMatchObject([
    { isError: true, text: expect.stringContaining('no step named "Nowhere"') },
  ])
  expect(JSON.parse(root.result.summary)).toMatchObject([
    { branch: '1.1', summary: expect.stringContaining('v1') },
  ])
})

test("a parent reads a child's files, answers it, retries it and merges the ones it chooses; siblings see nothing", async () => {
  const counter = join(tempFolder(), 'runs')
  let tries = 0
  const h = await harness({
    respond: scripted({
      start: [
        call('fork', tasks('steady', 'unsure', 'flaky')),
        [
          call('read_file', { path: 's.txt', branch: '1.1' }),
          call('send', { branch: '1.2', prompt: 'Go blue' }),
          call('retry', { branch: '1.3' }),
        ],
        call('merge', { branches: ['1.4', '1.2'] }),
        'All in.',
      ],
      steady: [
        [call('bash', { command: `printf s >> '${counter}'` }), write('s.txt', 'from steady')],
        'Steady.',
      ],
      unsure: [finish('blocked', 'Which colour?')],
      'Go blue': [[call('read_file', { path: 's.txt', branch: '1.1' }), write('u.txt', 'blue')], relay],
      flaky: [write('f.txt', 'f'), () => (++tries === 1 ? finish('failed', 'Bad luck.') : 'Worked.')],
    }),
  })
  const root = await h.run('start')
  const [read, answered, retried] = h.model.requests.find((request) =>
    request.toolResults[0]?.text.includes('from steady'),
  ).toolResults
  expect(read.isError).toBe(false)
  expect(JSON.parse(answered.text)).toMatchObject([
    { branch: '1.2', verdict: 'done', summary: expect.stringContaining('not one of your own children') },
  ])
  expect(JSON.parse(retried.text)).toMatchObject([{ branch: '1.4', verdict: 'done', summary: 'Worked.' }])
  expect(readFileSync(counter, 'utf8')).toBe('s')
  expect(h.filesAt(root.id)).toEqual({ 'u.txt': 'blue', 'f.txt': 'f' })
  expect(h.log(root.id).at(-2)).toMatchObject({
    kind: 'merge',
    merged: [family(h, root)[2].head, family(h, root)[4].head],
  })
})

test.each([
  ['a preferred side', { prefer: '1.2' }, 'right\n'],
  ['taking all', { take_all: true }, 'left\nright\n'],
])('a conflict goes back to the agent with nothing merged, and %s settles it', async (_, rule, settled) => {
  const h = await harness({
    files: { 'f.txt': 'old\n' },
    respond: scripted({
      start: [
        call('fork', tasks('left', 'right')),
        call('merge', { branches: ['1.1', '1.2'] }),
        call('merge', { branches: ['1.1', '1.2'], ...rule }),
        'Done.',
      ],
      left: [write('f.txt', 'left\n'), 'L.'],
      right: [write('f.txt', 'right\n'), 'R.'],
    }),
  })
  const root = await h.run('start')
  expect(h.model.requests.at(-2).toolResults).toMatchObject([
    { isError: true, text: expect.stringContaining('conflicts in f.txt') },
  ])
  expect(h.filesAt(root.id)).toEqual({ 'f.txt': settled })
})

test("a fresh agent has its parent's files and none of its history, and merges back", async () => {
  const h = await harness({
    respond: scripted({
      'The password is plum': [
        write('f.txt', 'one\n'),
        call('spawn', tasks('review')),
        call('merge', { branches: ['1.1'] }),
        'Done.',
      ],
      review: [call('edit_file', { path: 'f.txt', old_string: 'one', new_string: 'two' }), 'Reviewed.'],
    }),
  })
  const root = await h.run('The password is plum')
  expect(requestsFor(h, 'review').filter((request) => request.text.includes('plum'))).toHaveLength(0)
  expect(h.log(family(h, root)[1].id)[0]).toMatchObject({ parent: null, base: h.log(root.id)[3].id })
  expect(h.filesAt(root.id)).toEqual({ 'f.txt': 'two\n' })
})

const onboarding = (held = []) =>
  scripted({
    'The password is plum': [call('onboard', tasks('job 1', 'job 2', 'job 3')), relay],
    'Interview a colleague about some tasks': ['Which database?'],
    "Answer a newcomer's questions": [
      (request) => (request.prompt.includes('Which port?') ? say('Port ', ...held, '5432.') : 'Postgres.'),
    ],
    'Your colleague answers': [
      (request) => (request.prompt.includes('5432') ? 'Ready.' : finish('blocked', 'Which port?')),
    ],
    job: [(request) => `Did ${request.prompt.slice(-5)}.`],
  })

test('onboarding holds one interview with a fork of the parent, and the parent gets only the results', async () => {
  const h = await harness({ respond: onboarding() })
  const root = await h.run('The password is plum')
  expect(JSON.parse(root.result.summary).map((result) => `${result.branch} ${result.summary}`)).toEqual([
    '1.3 Did job 1.',
    '1.4 Did job 2.',
    '1.5 Did job 3.',
  ])
  expect(requestsFor(h, 'Interview a colleague')).toHaveLength(1)
  expect(requestsFor(h, "Answer a newcomer's").map((request) => request.text.includes('plum'))).toEqual([
    true,
    true,
  ])
  for (const { text } of requestsFor(h, 'Do only the one task').slice(1)) {
    expect([text.includes('Postgres.'), text.includes('5432'), text.includes('plum')]).toEqual([
      true,
      true,
      false,
    ])
  }
  expect(h.model.requests.at(-1).text).not.toMatch(/Postgres|Which database/)
})

test('an interview that a restart cuts off goes on where it was', async () => {
  const held = gate()
  const h = await harness({ respond: onboarding([held]) })
  const root = await h.startRun('The password is plum')
  await held.reached
  await h.restart()
  held.open()
  expect(
    JSON.parse((await h.rest(await h.kernel.control.resumeBranch(root.id))).result.summary),
  ).toHaveLength(3)
  expect(family(h, root)).toHaveLength(6)
  expect(
    h.log(family(h, root)[2].id).filter((step) => step.name.startsWith('Answer a newcomer')),
  ).toHaveLength(2)
})

test('a waiting parent holds no request slot, and after a restart picks up its children without rerunning any', async () => {
  const held = gate()
  const h = await harness({
    registry: { maxRequests: 1 },
    respond: scripted({
      start: [call('fork', tasks('quick', 'slow')), relay],
      quick: ['Quick.'],
      slow: [say('Slo', held, 'w.')],
    }),
  })
  const root = await h.startRun('start')
  await until(() => held.arrivals === 1 && family(h, root)[1].status === 'ended')
  await h.restart()
  expect(family(h, root).map((branch) => branch.status)).toEqual(['interrupted', 'ended', 'interrupted'])
  held.open()
  const { result } = await h.rest(await h.kernel.control.resumeBranch(root.id))
  expect(JSON.parse(result.summary).map((child) => child.summary)).toEqual(['Quick.', 'Slow.'])
  expect([family(h, root).length, requestsFor(h, 'quick').length]).toEqual([3, 1])
})

test("a child's approval is passed up to its parent, and either can answer it", async () => {
  const h = await harness({
    respond: scripted({
      start: [call('fork', tasks('work')), relay],
      work: [call('bash', { command: 'touch a' }), call('bash', { command: 'touch b' }), 'Worked.'],
    }),
  })
  const root = await h.run('start', { options: { autoApprove: false } })
  expect(root).toMatchObject({ status: 'waiting', approval: { command: 'touch a' } })
  const again = await h.rest(
    h.kernel.control.answerApproval(root.id, { decision: 'once', call: root.approval.call }),
  )
  expect(again.approval.command).toBe('touch b')
  h.kernel.control.answerApproval(family(h, root)[1].id, { decision: 'deny', call: again.approval.call })
  expect(JSON.parse((await h.rest(root)).result.summary)).toMatchObject([
    { summary: 'Worked.', changedFiles: 1 },
  ])
})

test("a check that a model wrote needs the same approval as the model's commands", async () => {
  const h = await harness({
    respond: scripted({ start: [call('fork', tasks({ prompt: 'work', check: 'touch anywhere' }))] }),
  })
  const root = await h.run('start', { options: { autoApprove: false } })
  expect(family(h, root)).toMatchObject([{ approval: { command: 'touch anywhere' } }])
})

const alwaysForks =
  (width, ending = relay) =>
  (request) =>
    request.replies === 0 ? call('fork', tasks(...Array(width).fill('again'))) : ending(request)
const refusals = (h) =>
  h.model.requests.flatMap((request) =>
    request.toolResults.filter((result) => result.isError).map((result) => result.text),
  )

test('a model that always forks is stopped by depth', async () => {
  const h = await harness({ respond: alwaysForks(2, () => 'Done.') })
  const root = await h.run('start')
  expect(family(h, root)).toHaveLength(1 + 2 + 4 + 8)
  expect(refusals(h)).toEqual(Array(8).fill(expect.stringContaining('depth limit')))
})

test('a model that always forks is stopped by count', async () => {
  const h = await harness({ respond: alwaysForks(33) })
  const root = await h.run('start')
  expect([family(h, root).length, root.result.summary]).toEqual([1, expect.stringContaining('count limit')])

  h.model.respond = alwaysForks(30, () => 'Done.')
  const wide = await h.run('start')
  expect(family(h, wide)).toHaveLength(1 + 6 * 30)
  expect(wide.result.verdict).toBe('done')
})

test('a model that always forks is stopped by its budget', async () => {
  const h = await harness({ respond: alwaysForks(2) })
  const root = await h.run('start', { options: { maxSteps: 2 } })
  expect([family(h, root).length, root.result.verdict]).toEqual([1, 'blocked'])
  expect(h.kernel.history.at(root.head).content().blocks[0].content[0].text).toContain('budget limit')
})

test("a stop reaches every descendant that agents made, and no person's fork", async () => {
  const held = gate()
  const h = await harness({
    respond: scripted({
      start: [call('fork', tasks('middle'))],
      middle: [call('fork', tasks('leaf', 'leaf'))],
      leaf: [say('Wor', held, 'king.')],
    }),
  })
  const root = await h.startRun('start')
  await until(() => held.arrivals === 2)
  const [own] = await h.startFork(root.head, ['leaf'])
  await until(() => held.arrivals === 3)
  await h.kernel.control.stopBranch(root.id)
  expect(family(h, root).map((branch) => branch.status)).toEqual([
    'stopped',
    'stopped',
    'stopped',
    'stopped',
    'running',
  ])
  held.open()
  expect((await h.rest(own)).result.verdict).toBe('done')
})

test('forks that run the same search share one piece of work', async () => {
  const h = await harness({
    files: { 'a.txt': 'needle\n' },
    respond: scripted({ start: ['Ready.'], search: [call('grep', { pattern: 'needle' }), relay] }),
  })
  const root = await h.run('start')
  const { workspace } = h.kernel
  const view = workspace.view
  let searches = 0
  workspace.view = (...place) => {
    const real = view(...place)
    return { ...real, grep: (...input) => ++searches && real.grep(...input) }
  }
  const forks = await h.fork(root.head, ['search'], { count: 10 })
  expect(forks.map((fork) => fork.result.summary)).toEqual(Array(10).fill(expect.stringContaining('a.txt')))
  expect(searches).toBe(1)
})

describe('a parent whose child waits for an approval', () => {
  async function waiting() {
    const h = await harness({
      respond: scripted({
        start: [call('fork', tasks('work', 'quick')), relay],
        work: [call('bash', { command: 'touch a' }), 'Worked.'],
        quick: ['Quick.'],
        hurry: [(request) => request.text],
      }),
    })
    const root = await h.run('start', { options: { autoApprove: false } })
    return { h, root, child: family(h, root)[1] }
  }
  const allow = { options: { autoApprove: true } }
  const verdicts = (branch) => JSON.parse(branch.result.summary).map((child) => child.verdict)

  test('takes the child along when it is stopped and resumed', async () => {
    const { h, root } = await waiting()
    await h.kernel.control.stopBranch(root.id)
    expect(verdicts(await h.rest(await h.kernel.control.resumeBranch(root.id, allow)))).toEqual([
      'done',
      'done',
    ])
  })

  test.each([
    ['stopped', (engine, id) => engine.kernel.control.stopBranch(id)],
    ['deleted', (engine, id) => engine.kernel.control.deleteBranch(id)],
  ])('does not revive a child that was %s on its own, also after a restart', async (_, end) => {
    const { h, root, child } = await waiting()
    await h.restart()
    await end(h.engine, child.id)
    expect(verdicts(await h.rest(await h.kernel.control.resumeBranch(root.id, allow)))).toEqual([
      'stopped',
      'done',
    ])
  })

  test('is told how its children stand when a message takes the place of its call', async () => {
    const { h, root, child } = await waiting()
    expect((await h.send(root.id, 'hurry')).result.summary).toMatch(/"verdict": "stopped"[\s\S]*Quick\./)
    expect(h.branch(child.id).status).toBe('stopped')
  })

  test("goes on with the key of the caller who resumes its child after a restart, not the server's", async () => {
    const { h, root, child } = await waiting()
    await h.restart()
    const other = await startModelServer({ respond: h.model.respond, apiKey: 'sk-the-callers' })
    onTestFinished(other.close)
    const asked = h.model.requests.length
    await h.kernel.control.resumeBranch(child.id, {
      ...allow,
      environment: { ...h.environment, anthropic: { baseUrl: other.url, apiKey: other.apiKey } },
    })
    expect(verdicts(await h.rest(root))).toEqual(['done', 'done'])
    expect([h.model.requests.length, other.requests.length]).toEqual([asked, 2])
  })
})

test('a message to a parent whose children work is read after their results, even across an approval', async () => {
  const held = gate()
  const h = await harness({
    respond: scripted({
      start: [call('fork', tasks('work'))],
      work: [[say('Hm', held, '.'), call('bash', { command: 'touch a' })], 'Worked.'],
      also: [(request) => request.text],
    }),
  })
  const started = await h.startRun('start', { options: { autoApprove: false } })
  await held.reached
  await h.kernel.control.sendToBranch(started.id, { prompt: 'also this' })
  held.open()
  const root = await h.rest(started)
  expect(root).toMatchObject({ status: 'waiting', queued: ['also this'] })
  const { result } = await h.rest(
    h.kernel.control.answerApproval(root.id, { decision: 'once', call: root.approval.call }),
  )
  expect(result.summary).toMatch(/Worked\.[\s\S]*also this/)
})
