import { call, scripted, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { over, tally, write } from './compare.fixture.ts'

const command = 'grep -q good state'
const files = { state: 'good' }

/** A run that gives the file `state` each of these contents in turn. */
async function runThrough(states, options = {}) {
  const respond = scripted({ Work: [...states.map((state) => write('state', state)), 'Done.'] })
  const app = await harness({ files, respond, ...options })
  const branch = await app.run('Work')
  return { app, branch, writes: app.log(branch.id).filter(({ kind }) => kind === 'tool') }
}

const bisect = (app, branch, request) => over(app, app.engine.compare.bisect(branch.id, request))

test.each([0, 1, 6, 15])(
  'finds the break at change %i of 16 in few checks, with no model call',
  async (at) => {
    const states = Array.from({ length: 16 }, (_, index) => `${index < at ? 'good' : 'bad'} ${index}`)
    const { app, branch, writes } = await runThrough(states)
    const requests = app.model.requests.length

    const job = await bisect(app, branch, { command })

    expect(job).toMatchObject({ status: 'ended', finding: { kind: 'broke', step: writes[at].id } })
    expect(job.checked.length).toBeLessThanOrEqual(7)
    expect(app.model.requests).toHaveLength(requests)
    expect(app.branch(branch.id)).toEqual(branch)
    const marked = app.log(branch.id).filter(({ check }) => check)
    expect(marked).toHaveLength(job.checked.length)
    expect(marked.filter(({ detail }) => detail.silent)).toEqual([])
    for (const { depth, check } of marked) expect(check.passes).toBe(depth < writes[at].depth ? 1 : 0)
  },
)

test('checks equal files once, however many steps have them', async () => {
  const look = [call('read_file', { path: 'state' }), call('bash', { command: 'cat state' })]
  const turns = [
    ...look,
    write('state', 'bad'),
    ...look,
    write('state', 'worse'),
    write('state', 'bad'),
    'Done.',
  ]
  const app = await harness({ files, respond: scripted({ Work: turns }) })
  const branch = await app.run('Work')
  const runs = tally()

  const job = await bisect(app, branch, { command: `${runs.mark}; ${command}` })

  expect(job.finding.step).toBe(app.log(branch.id).find(({ detail }) => detail.tool === 'write_file').id)
  expect(runs.count()).toBe(2)
})

test('an install of ignored files counts for the files that it was made on', async () => {
  const turns = [call('bash', { command: 'touch installed' }), write('state', 'bad'), 'Done.']
  const app = await harness({
    files: { ...files, '.gitignore': 'installed' },
    respond: scripted({ Work: turns }),
  })
  const branch = await app.run('Work')

  const { finding } = await bisect(app, branch, { command: `test -e installed && ${command}` })

  expect(finding).toMatchObject({ kind: 'broke', step: app.log(branch.id).at(-2).id })
})

test('blames a step that only removed ignored files, where the runner keeps those step by step', async () => {
  const turns = [write('state', 'good too'), call('bash', { command: 'rm installed' }), 'Done.']
  const project = { ...files, '.gitignore': 'installed', installed: '' }
  const app = await harness({ files: project, respond: scripted({ Work: turns }), runner: null })
  const branch = await app.run('Work')
  const [edit, removal] = app.log(branch.id).filter(({ kind }) => kind === 'tool')

  const { finding } = await bisect(app, branch, { command: 'test -e installed' })

  const culprit = app.kernel.workspace.runner.name === 'overlay' ? removal : edit
  expect(finding).toMatchObject({ kind: 'broke', step: culprit.id })
})

test('says so when the head passes, after one check', async () => {
  const { app, branch } = await runThrough(['bad', 'good again'])
  const job = await bisect(app, branch, { command })
  expect(job.finding).toMatchObject({ kind: 'passes-at-head', step: branch.head })
  expect(job.checked).toHaveLength(1)
})

test.each([0, 2, 5])(
  'finds the break after a check that failed at first and passed only at change %i',
  async (at) => {
    const states = Array.from({ length: 7 }, (_, index) => `${index === at ? 'good' : 'bad'} ${index}`)
    const { app, branch, writes } = await runThrough(states, { files: { state: 'bad at first' } })
    const whole = await bisect(app, branch, { command })
    expect(whole.finding).toMatchObject({ kind: 'broke', step: writes[at + 1].id })

    const later = await bisect(app, branch, { command, from: writes[at + 1].id })
    expect(later.finding).toMatchObject({ kind: 'fails-at-start', step: writes[at + 1].id })
  },
)

test('blames the fork, not a breakage that its parent had mended', async () => {
  const respond = scripted({
    Work: [...['bad 1', 'bad 2', 'bad 3', 'good 4'].map((state) => write('state', state)), 'Done.'],
    More: [write('state', 'bad 5'), 'Done.'],
  })
  const app = await harness({ files, respond })
  const root = await app.run('Work', { options: { check: command } })
  const [fork] = await app.fork(root.id, ['More'])

  const { finding } = await bisect(app, fork, {})

  expect(finding.step).toBe(app.log(fork.id).findLast(({ kind }) => kind === 'tool').id)
})

test('repeats catch a check that fails only now and then', async () => {
  const { app, branch, writes } = await runThrough(['good 1', 'flaky 2', 'flaky 3'])
  const runs = tally()
  const flaky = `${runs.mark}; ${command} || test $(($(wc -l < ${runs.path}) % 3)) != 0`

  expect((await bisect(app, branch, { command: flaky })).finding.kind).toBe('passes-at-head')
  const { finding } = await bisect(app, branch, { command: flaky, repeat: 3 })
  expect(finding).toMatchObject({ kind: 'broke', step: writes[1].id, check: { passes: 2, runs: 3 } })
})

test('stopping ends the command, keeps what was found and records nothing false', async () => {
  const { app, branch } = await runThrough(['bad'])
  const runs = tally()
  const { id } = app.engine.compare.bisect(branch.id, { command: `${runs.mark}; ${command} && sleep 600` })
  await until(() => runs.count() === 2)

  expect(await app.engine.compare.stop(id)).toMatchObject({ status: 'stopped', finding: null, pending: [] })
  expect(app.log(branch.id).flatMap((step) => (step.check ? step.id : []))).toEqual([branch.head])

  await app.engine.compare.forget(id)
  expect(app.engine.compare.jobsOf(branch.run)).toEqual([])
})

test('closing the engine ends a search, and its marks outlive the restart', async () => {
  const { app, branch } = await runThrough(['bad'])
  const runs = tally()
  app.engine.compare.bisect(branch.id, { command: `${runs.mark}; ${command} && sleep 600` })
  await until(() => runs.count() === 2)

  await app.restart()

  expect(app.log(branch.id).flatMap((step) => (step.check ? step.id : []))).toEqual([branch.head])
})

test('refuses a search with no command, an unknown branch or a start elsewhere', async () => {
  const { app, branch } = await runThrough(['bad'])
  const other = await app.run('Work')
  const refusal = (code) => expect.objectContaining({ code })
  expect(() => app.engine.compare.bisect(branch.id, {})).toThrow(refusal('no-check'))
  expect(() => app.engine.compare.bisect('bnothing', { command })).toThrow(refusal('unknown-branch'))
  expect(() => app.engine.compare.bisect(branch.id, { command, from: other.head })).toThrow(
    refusal('not-in-history'),
  )
  expect(app.engine.compare.jobsOf(branch.run)).toEqual([])
})
