import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { damageObject } from '@anabranch/store/testing'
import {
  call,
  gate,
  readFiles,
  say,
  scripted,
  tempFolder,
  think,
  until,
  writeFiles,
} from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const write = (path, content) => call('write_file', { path, content })
const echo = (request) => `You said: ${request.prompt}`

test('a fork is a row: it adds no object, no step and no directory', async () => {
  const h = await harness({
    files: { 'a.txt': 'a' },
    respond: scripted({ start: [write('b.txt', 'b'), 'Wrote it.'] }, echo),
  })
  const root = await h.run('start')
  const { objects, steps } = h.kernel.store
  const footprint = () => ({
    objects: objects.count(),
    steps: steps.ofRun(root.run).length,
    paths: readdirSync(h.home, { recursive: true }).sort(),
  })
  const before = footprint()

  const forks = await h.startFork(root.head, ['one', 'two'], { count: 10 })
  expect(forks).toHaveLength(20)
  expect(footprint()).toEqual(before)

  // Once they have run, all they added is what they said.
  await Promise.all(forks.map(h.rest))
  expect(footprint()).toEqual({ ...before, steps: before.steps + 40, objects: before.objects + 4 })
})

test('forks are numbered under their parent in argument order, and no number comes back', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const forks = await h.fork(root.id, ['a', 'b'], { count: 2 })
  expect(forks.map((fork) => `${fork.number} ${fork.label}`)).toEqual([
    '1.1 a #1',
    '1.2 a #2',
    '1.3 b #1',
    '1.4 b #2',
  ])
  const [grandchild] = await h.fork(forks[1].head, ['c'])
  const [ofInherited] = await h.fork(h.log(grandchild.id)[0].id, ['d'])
  const retry = await h.rest(await h.kernel.control.retryBranch(forks[0].id))
  expect([grandchild.number, ofInherited.number, retry.number]).toEqual(['1.2.1', '1.5', '1.6'])
})

test('a fork of an old step has the files of that step, and its parent keeps the newest', async () => {
  const versions = ['v1', 'v2', 'v3'].map((version) => write('f.txt', version))
  const look = [call('read_file', { path: 'f.txt' }), call('bash', { command: 'cat f.txt' })]
  const h = await harness({
    files: { 'f.txt': 'v0' },
    respond: scripted({
      start: [...versions, 'Done.'],
      look: [look, (request) => request.toolResults.map((result) => result.text.match(/v\d/)).join()],
    }),
  })
  const root = await h.run('start')
  const [fork] = await h.fork(h.log(root.id).find((step) => step.kind === 'tool').id, ['look'])
  expect(fork.result.summary).toBe('v1,v1')
  expect((await h.send(root.id, 'look')).result.summary).toBe('v3,v3')
  expect(readFiles(h.project)).toEqual({ 'f.txt': 'v0' })
})

test('a fork inside a batch of calls sends paired requests, and no recorded call runs again', async () => {
  const counter = join(tempFolder(), 'runs')
  const batch = ['a', 'b', 'c'].map((name) => call('bash', { command: `printf ${name} >> '${counter}'` }))
  const h = await harness({
    respond: scripted({ start: [[think('Three at once.'), ...batch], 'Done.'] }, echo),
  })
  const root = await h.run('start')
  const [, reply, first, second] = h.log(root.id)
  const runs = () => readFileSync(counter, 'utf8')

  for (const [answered, step] of [reply, first, second].entries()) {
    const before = runs()
    const [told] = await h.fork(step.id, ['instead'])
    const results = h.log(told.id).filter(({ kind }) => kind === 'tool')
    expect(results.map(({ detail }) => detail.notRun === true)).toEqual(
      [0, 1, 2].map((index) => index >= answered),
    )
    expect(runs()).toBe(before)

    const [goesOn] = await h.fork(step.id, [undefined])
    expect(runs()).toBe(before + 'abc'.slice(answered))
    expect([told.result.verdict, goesOn.result.summary]).toEqual(['done', 'Done.'])
  }
})

test("a running command's result lands on the branch that called it, whatever is forked meanwhile", async () => {
  const signals = tempFolder()
  const command = `touch '${signals}/started'; until [ -e '${signals}/go' ]; do sleep 0.02; done; echo slow | tee out.txt`
  const h = await harness({ respond: scripted({ start: [call('bash', { command }), 'Done.'] }, echo) })
  const root = await h.startRun('start')
  await until(() => readdirSync(signals).includes('started'))

  const [fork] = await h.fork(root.id, ['elsewhere'])
  writeFiles(signals, { go: '' })
  await h.rest(root)
  const resultOf = (branch) => h.log(branch.id).find((step) => step.kind === 'tool')
  expect(resultOf(root)).toMatchObject({ branch: root.id, detail: { changes: { files: 1 } } })
  expect(resultOf(fork)).toMatchObject({ branch: fork.id, detail: { notRun: true } })
  expect([h.filesAt(root.id), h.filesAt(fork.id)]).toEqual([{ 'out.txt': 'slow\n' }, {}])
})

test('forks made at the same moment each read back as themselves', async () => {
  const h = await harness({
    respond: (request) => (request.replies === 0 ? write('who.txt', request.prompt) : request.prompt),
  })
  const root = await h.run('start')
  for (let round = 0; round < 20; round++) {
    const prompts = ['A', 'B', 'C'].map((name) => `${name}${round}`)
    const forks = (await Promise.all(prompts.map((prompt) => h.fork(root.head, [prompt])))).flat()
    expect(forks.map((fork) => [fork.result.summary, h.filesAt(fork.id)['who.txt']])).toEqual(
      prompts.map((prompt) => [prompt, prompt]),
    )
  }
})

test('forks stream at once, and send the prefix of their parent byte for byte', async () => {
  const midway = gate()
  const h = await harness({
    respond: scripted({ start: [[think('Hm.'), 'Ready.']] }, say('Half', midway, ' and half.')),
  })
  const root = await h.run('start')
  const forks = await h.startFork(root.head, ['a', 'b', 'c'])
  await until(() => midway.arrivals === 3)
  midway.open()
  await Promise.all(forks.map(h.rest))

  const prefixOf = ({ body }) =>
    JSON.stringify([body.system, body.tools, body.messages.slice(0, 2)], (key, value) =>
      key === 'cache_control' ? undefined : value,
    )
  expect(new Set(h.model.requests.slice(1).map(prefixOf)).size).toBe(1)
  expect(
    h.model.requests
      .slice(1)
      .map((request) => request.prompt)
      .sort(),
  ).toEqual(['a', 'b', 'c'])
})

test('a child cannot change a message that it inherited', async () => {
  const h = await harness({ respond: scripted({ start: [write('a.txt', 'a'), 'Done.'] }, echo) })
  const root = await h.run('start')
  const [fork] = await h.fork(root.head, ['more'])
  const before = JSON.stringify(h.engine.runs.request(root.head))

  const inherited = h.engine.runs.request(fork.head)
  expect(() => Object.assign(inherited.messages[0].content[0], { text: 'changed' })).toThrow(TypeError)
  expect(() => Object.assign(inherited.messages[1].content[0].input, { path: 'changed' })).toThrow(TypeError)
  expect(() => inherited.settings.tools.pop()).toThrow(TypeError)
  inherited.messages[0].content.length = 0
  expect(JSON.stringify(h.engine.runs.request(root.head))).toBe(before)
})

test('a fork that cannot work is refused with a hint, and changes nothing', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const [prompt] = h.log(root.id)
  damageObject(h.home, h.kernel.store.steps.get(prompt.id).content)
  const before = h.kernel.store.events.latest()
  const refusals = [
    ['unknown-step', 'sxxxxxxxxxxx', ['a']],
    ['unknown-step', '', ['a']],
    ['ambiguous-id', 's', ['a']],
    ['empty-prompt', root.head, ['fine', ' \n']],
    ['instruction-needed', root.head, [undefined]],
    ['too-many-forks', root.head, ['a'], { count: 1e9 }],
    ['invalid-schema', root.head, ['a'], { options: { schema: { type: 'nonsense' } } }],
    ['damaged-object', prompt.id, ['a']],
  ]
  for (const [code, ...input] of refusals) {
    await expect(h.startFork(...input)).rejects.toMatchObject({ code, hint: expect.stringMatching(/\w/) })
  }
  expect(h.kernel.store.events.latest()).toBe(before)
})

test('a shortened id works while it is unique', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const [byStep] = await h.fork(root.head.slice(0, 8), ['a'])
  const [byBranch] = await h.fork(root.id.slice(0, 8), ['b'])
  expect([byStep.forkedFrom, byBranch.forkedFrom]).toEqual([root.head, root.head])
})

test('a retry starts again from the fork point, and neither the failed branch nor its siblings rerun', async () => {
  let attempts = 0
  const flaky = () =>
    ++attempts === 1 ? call('finish', { verdict: 'failed', summary: 'Bad luck.' }) : 'Worked.'
  const h = await harness({ respond: scripted({ flaky: [write('try.txt', 'x'), flaky] }, echo) })
  const root = await h.run('start')
  const [steady, failed] = await h.fork(root.head, ['steady', 'flaky'])
  const asked = h.model.requests.length

  const retry = await h.rest(await h.kernel.control.retryBranch(failed.id))
  expect(retry).toMatchObject({
    number: '1.3',
    forkedFrom: root.head,
    instruction: 'flaky',
    result: { verdict: 'done' },
  })
  expect(h.model.requests.slice(asked).map((request) => request.prompt)).toEqual(['flaky', 'flaky'])
  expect([h.branch(steady.id), h.branch(failed.id)]).toEqual([steady, failed])
})

test("retrying a root makes a second root on the run's first files", async () => {
  const h = await harness({
    files: { 'a.txt': 'first' },
    respond: scripted({ start: [write('a.txt', 'changed'), 'Done.'] }),
  })
  const root = await h.run('start')
  writeFiles(h.project, { 'a.txt': 'edited by hand' })
  const retry = await h.rest(await h.kernel.control.retryBranch(root.id))
  const [first] = h.log(retry.id)
  expect([retry.number, first.parent, h.filesAt(first.id)]).toEqual(['2', null, { 'a.txt': 'first' }])
})

test('a fork of an inherited step can be numbered under the heir, and under no other branch', async () => {
  const h = await harness({ respond: echo })
  const root = await h.run('start')
  const [heir, other] = await h.fork(root.head, ['a', 'b'])
  expect((await h.fork(root.head, ['c'], { parent: heir.id }))[0].number).toBe('1.1.1')
  await expect(h.fork(heir.head, ['d'], { parent: other.id })).rejects.toMatchObject({ code: 'unknown-step' })
})
