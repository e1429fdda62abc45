import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { call, gate, say, scripted, tempFolder, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url))
const write = (path, content) => call('write_file', { path, content })
const scriptFile = (text, name = 'flow.js', more = {}) => join(tempFolder({ [name]: text, ...more }), name)

async function branchesOf(cli) {
  const [run] = (await cli.json(['runs'])).value
  return (await cli.json(['branches', run.id])).value
}

test('a TypeScript workflow is one run, whose forks are numbered in call order whatever order they end in', async () => {
  const last = gate()
  const cli = await commandLine({
    files: { 'f.txt': 'v0' },
    respond: scripted({
      base: [write('f.txt', 'v1'), write('f.txt', 'v2'), 'Based.'],
      'job first': [write('first.txt', '1'), say('First ', last, 'done.')],
      'job second': [write('second.txt', '2'), () => last.open() ?? 'Second done.'],
      look: [call('read_file', { path: 'f.txt' }), (request) => request.toolResults[0].text.match(/v\d/)[0]],
      given: [(request) => /<params>([\s\S]*)<\/params>/.exec(request.prompt)[1]],
    }),
  })
  const file = scriptFile(
    `\ufeffimport { jobs } from './jobs.js'\r
    const base = await agent('base', { fork: true })
    const old: Promise<string> = base.fork('look', { from: 'Write f.txt' })
    const done = await parallel(jobs.map((job) => () => base.fork('job ' + job, { fork: true })))
    const merged = await merge(base, done.toReversed())
    const params = { list: [1], file: done[0].file('first.txt'), said: done[1].ref() }
    const echoed = agent('given', { params })
    params.list.push(2)
    console.log(JSON.stringify({
      old: await old, numbers: done.map((h) => h.number), texts: done.map((h) => h.text), conflicts: merged.conflicts,
      files: [await base.read('./first.txt'), await base.read('second.txt')], last: (await base.steps()).at(-1).kind, echoed: JSON.parse(await echoed),
    }))`,
    'flow.ts',
    { 'jobs.ts': "export const jobs: string[] = ['first', 'second']" },
  )
  await cli.serve()
  expect(await cli.json(['script', file])).toMatchObject({
    status: 0,
    value: {
      old: 'v1',
      numbers: ['1.2', '1.3'],
      texts: ['First done.', 'Second done.'],
      conflicts: [],
      files: ['1', '2'],
      last: 'merge',
      echoed: { list: [1], file: { file: 'first.txt', text: '1' }, said: { text: 'Second done.' } },
    },
  })
  expect((await branchesOf(cli)).map((branch) => branch.number)).toEqual(['1', '1.1', '1.2', '1.3', '2'])
})

test('bad arguments and failed branches reject with a code, and start nothing that they need not', async () => {
  const cli = await commandLine({
    respond: scripted({
      base: ['Based.'],
      wrong: Array(4).fill(call('finish', { verdict: 'done', summary: 'Here.', output: { n: 'x' } })),
      odd: [call('finish', { verdict: 'done', summary: 'Here.', output: { n: 3 } })],
      unsure: [call('finish', { verdict: 'blocked', summary: 'Which?' })],
      'the red one': ['Red.'],
      left: [write('f', 'l'), 'L.'],
      right: [write('f', 'r'), 'R.'],
    }),
  })
  const file = scriptFile(`
    import * as z from 'zod'
    const why = (promise) => promise.then(() => 'no error', (error) => error.code + ': ' + error.message)
    const base = await agent('base', { fork: true })
    const blocked = await base.fork('unsure').catch((error) => error)
    const sides = await parallel(['left', 'right'].map((side) => () => base.fork(side, { fork: true })))
    const out = [
      await why(base.fork('x', { params: { db: { client: new Map() } } })),
      await why(base.fork('x', { params: { base } })),
      await why(base.fork('x', { schema: { type: 'nonsense' } })),
      await why(base.fork('x', { schema: z.object({ when: z.date() }) })),
      await why(base.fork('x', { from: 'Nowhere' })),
      await why(base.fork('x', { lable: 'typo' })),
      await why(base.fork('wrong', { schema: z.object({ n: z.number() }) })),
      await why(base.fork('odd', { schema: z.object({ n: z.number().refine((n) => n % 2 === 0, 'must be even') }) })),
      blocked.result.verdict + ' ' + (await blocked.handle.send('the red one')),
      await why(merge(base, sides)),
      await why(merge(base, sides[0], { dryRun: true })),
      await why(base.onboard([{ prompt: 'x', params: { lost: 1 } }])),
    ]
    base.dispose()
    console.log(JSON.stringify([...out, await why(base.fork('x'))]))`)
  await cli.serve()
  const { value } = await cli.json(['script', file])
  const expected = [
    /^unsafe-parameter: params\.db\.client is an instance of Map/,
    /^unsafe-parameter: params\.base /,
    /^invalid-schema/,
    /^invalid-schema/,
    /^unknown-step: .*Nowhere/,
    /^unknown-option: .*lable/,
    /^branch-failed: .*output\/n must be number/,
    /^invalid-output: [\s\S]*must be even/,
    /^blocked Red\.$/,
    /^merge-conflict: .* in f\./,
    /^unknown-option: .*dryRun/,
    /^unknown-option: .*params/,
    /^disposed-handle/,
  ]
  expect(value).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
  expect(await branchesOf(cli)).toHaveLength(6)
})

test('a script takes all sides, and is told when a required check fails', async () => {
  const cli = await commandLine({
    files: { f: 'old\n' },
    respond: scripted({
      base: ['Based.'],
      left: [write('f', 'l\n'), 'L.'],
      right: [write('f', 'r\n'), 'R.'],
    }),
  })
  const file = scriptFile(`
    const base = await agent('base', { fork: true, check: 'test $(wc -l < f) = 1' })
    const sides = await parallel(['left', 'right'].map((side) => () => base.fork(side, { fork: true })))
    const refused = await merge(base, sides, { takeAll: true, requireCheck: true }).catch((error) => error)
    const before = await base.read('f')
    await merge(base, sides, { takeAll: true, byLine: true })
    console.log(JSON.stringify([refused.code, refused.merge.trial.failingSides, before, await base.read('f')]))`)
  await cli.serve()
  expect((await cli.json(['script', file])).value).toEqual(['check-failed', [], 'old\n', 'l\nr\n'])
})

/** A script whose two forks are in mid-reply, one of them through an agent's own fork, when `then` runs. */
async function inMidFlight(then, options = '{}') {
  const held = gate()
  const cli = await commandLine({
    respond: scripted({
      base: ['Based.'],
      slow: [say('Slo', held, 'w.')],
      delegate: [call('fork', { tasks: [{ prompt: 'slow' }] })],
      'wait for both': [async () => ['Both ', (await until(() => held.arrivals === 2)) && 'are under way.']],
    }),
  })
  await cli.serve()
  const body = `
    const controller = new AbortController()
    const base = await agent('base', { fork: true, ...${options} })
    const forks = Promise.allSettled([base.fork('slow'), base.fork('delegate')])
    await agent('wait for both')
    ${then}`
  const statuses = async () => (await branchesOf(cli)).map((branch) => branch.status)
  return { cli, body, statuses }
}

const ALL_STOPPED = ['ended', 'stopped', 'stopped', 'stopped', 'ended']

test('a script that throws says where, and leaves no branch running', async () => {
  const { cli, body, statuses } = await inMidFlight("throw new Error('Out of ideas')")
  const { status, value } = await cli.json(['script', scriptFile(body)])
  expect([status, value.error]).toMatchObject([
    1,
    { code: 'script-failed', message: 'Out of ideas', hint: expect.stringContaining('flow.js:6') },
  ])
  expect(await statuses()).toEqual(ALL_STOPPED)
})

test("an error is placed in the script's own code, never in a library's", async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  const errorOf = async (body) => (await cli.json(['script', scriptFile(body)])).value.error
  const unparsed = await errorOf('let = = 3')
  expect(unparsed.message).toContain('flow.js:1')
  expect(unparsed.hint).not.toContain(' at ')
  const reading = "import { readFileSync } from 'node:fs'\nreadFileSync('missing')"
  expect((await errorOf(reading)).hint).toContain('flow.js:2')
})

test('aborting a signal stops every live descendant', async () => {
  const then =
    'controller.abort(); console.log(JSON.stringify((await forks).map((fork) => fork.reason.name)))'
  const { cli, body, statuses } = await inMidFlight(then, '{ signal: controller.signal }')
  expect(await cli.json(['script', scriptFile(body)])).toMatchObject({
    status: 0,
    value: ['AbortError', 'AbortError'],
  })
  expect(await statuses()).toEqual(ALL_STOPPED)
})

test('Ctrl-C stops every live descendant', async () => {
  const { cli, body, statuses } = await inMidFlight("console.log('ready'); await forks")
  const script = cli.start(['script', scriptFile(body)])
  await until(() => script.output.stdout.includes('ready'))
  script.child.kill('SIGINT')
  expect((await script.ended).status).toBe(130)
  expect(await statuses()).toEqual(ALL_STOPPED)
})

const withPackage = (files) =>
  tempFolder({
    ...files,
    'node_modules/anabranch': { symlink: ROOT },
    'node_modules/zod': { symlink: join(ROOT, 'node_modules/zod') },
  })

test('a program that uses connect() ends after close(), and leaves no branch running even if it is killed', async () => {
  const { cli, body, statuses } = await inMidFlight("console.log('ready'); await forks")
  const opening =
    "import { connect } from 'anabranch'\nconst { agent, close } = await connect({ project: null })\n"
  const cwd = withPackage({
    'killed.mjs': opening + body,
    'tidy.mjs': `${opening}console.log(await agent('base')); await close()`,
  })
  const killed = spawn(process.execPath, ['killed.mjs'], { cwd, env: cli.env })
  await once(killed.stdout, 'data')
  killed.kill('SIGKILL')
  await until(async () => !(await statuses()).includes('running'))
  expect(await statuses()).toEqual(ALL_STOPPED)

  const tidy = spawn(process.execPath, ['tidy.mjs'], { cwd, env: cli.env })
  const [[said], [status]] = await Promise.all([once(tidy.stdout, 'data'), once(tidy, 'exit')])
  expect([String(said), status]).toEqual(['Based.\n', 0])
})

test("the package's types give a zod schema's output, and a handle for `fork: true`", () => {
  const cwd = withPackage({
    'flow.mts': `
      import { connect } from 'anabranch'
      import * as z from 'zod'
      const { agent, parallel, merge } = await connect()
      const schema = z.object({ count: z.number() })
      const text: string = await agent('a', { label: 'a' })
      using base = await agent('a', { fork: true, schema })
      const [counted, handle, plain] = await parallel([() => base.fork('b', { schema }), () => base.fork('c', { fork: true }), () => agent('d')])
      const numbers: number[] = [counted.count, base.output.count, plain.length, (await base.onboard(['e', { prompt: 'f', schema }]))[1].count]
      await merge(base, await parallel(['x'].map((topic) => () => handle.fork(topic, { fork: true }))))
      // @ts-expect-error
      const wrong: string = counted.count
      // @ts-expect-error
      text.fork('g')`,
  })
  const options = '--noEmit --strict --target esnext --module nodenext --skipLibCheck flow.mts'.split(' ')
  const { status, stdout } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), options, {
    cwd,
    encoding: 'utf8',
  })
  expect([status, stdout]).toEqual([0, ''])
})

test("a script's agents can search the web only where it asks for that", async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  const file = scriptFile("await agent('look')")
  for (const flags of [[], ['--web-search']]) await cli.run(['script', ...flags, file])
  const searches = ({ body }) => body.tools.some(({ name }) => name === 'web_search')
  expect(cli.model.requests.map(searches)).toEqual([false, true])
})
