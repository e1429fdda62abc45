import { listBudgets } from '@anabranch/graph'
import { call, gate, say, scripted, stopWith, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

/** Two cents of Opus output. */
const THOUSAND_TOKENS = 'abcd'.repeat(1000)
const forever = () => [say(THOUSAND_TOKENS), call('glob', { pattern: '*' })]
const tasks = (count: number) => Array.from({ length: count }, (_, index) => `Task ${index}`)

/** A model that uses every token that it is allowed. */
function spendthrift({ prompt, body }) {
  if (prompt === 'Read') return 'Read.'
  return body.max_tokens >= 16_000
    ? 'abcd'.repeat(16_000)
    : ['abcd'.repeat(body.max_tokens), stopWith('max_tokens')]
}

test("a wide fan-out of the longest replies stays within the run's budget", async () => {
  const h = await harness({ respond: spendthrift })
  const base = await h.run('Read', { options: { budgetUsd: 1.5 } })
  const forks = await h.fork(base.id, tasks(20))

  const { costUsd } = h.kernel.store.spend.ofRun(base.run)
  expect(costUsd).toBeLessThanOrEqual(1.5)
  expect(costUsd).toBeGreaterThan(1.4)
  expect(forks.filter(({ result }) => result?.verdict === 'done')).toHaveLength(4)
  expect(forks.filter(({ result }) => result?.reason?.code === 'budget-reached')).toHaveLength(16)
})

test('reservations alone block nobody: forks wait their turn, and a stopped one passes it on', async () => {
  const hold = gate()
  const h = await harness({ respond: scripted({ Task: [say('Working', hold)] }, 'Read.') })
  const base = await h.run('Read', { options: { budgetUsd: 0.8 } })
  const forks = await h.startFork(base.id, tasks(12))
  await until(() => hold.arrivals === 2)
  const waiting = forks.find(({ label }) => !h.model.requests.some(({ prompt }) => prompt === label))
  await h.kernel.control.stopBranch(waiting.id)
  hold.open()

  const states = (await Promise.all(forks.map(h.rest))).map(({ result, status }) => result?.verdict ?? status)
  expect(states.filter((state) => state === 'done')).toHaveLength(11)
  expect(h.model.peakOpen).toBe(2)
})

test('a branch is blocked at its budget, and goes on once that is raised', async () => {
  const h = await harness({ respond: (request) => (request.replies < 20 ? forever() : 'Done.') })
  const blocked = await h.run('Work', { options: { budgetUsd: 0.01 } })
  expect(blocked.result).toMatchObject({ verdict: 'blocked', reason: { code: 'budget-reached' } })

  await h.kernel.control.resumeBranch(blocked.id)
  expect((await h.rest(blocked)).result?.verdict).toBe('blocked')
  h.kernel.control.changeRun(blocked.run, { options: { budgetUsd: 5 } })
  await h.kernel.control.resumeBranch(blocked.id)
  expect((await h.rest(blocked)).result?.verdict).toBe('done')
})

test("a branch's step limit is shared by its descendants, and by nobody else", async () => {
  const h = await harness({ respond: scripted({ Read: ['Read.'], Plan: ['Planned.'] }, forever) })
  const base = await h.run('Read')
  const [limited] = await h.fork(base.id, ['Plan'], { options: { maxSteps: 12 } })
  const children = await h.fork(limited.id, tasks(2))

  expect(children.map(({ result }) => result?.reason?.code)).toEqual([
    'step-limit-reached',
    'step-limit-reached',
  ])
  const [own, run] = listBudgets(h.kernel, h.kernel.store.branches.get(children[0].id))
  expect(own).toMatchObject({ branch: limited.id, steps: run.steps - 2 })
  expect(own.steps).toBeLessThanOrEqual(14)
  await expect(h.fork(limited.id, ['Plan'])).rejects.toMatchObject({ code: 'step-limit-reached' })
  expect((await h.fork(base.id, ['Plan']))[0].result?.verdict).toBe('done')

  await h.kernel.control.changeBranch(limited.id, { options: { maxSteps: null } })
  expect((await h.fork(limited.id, ['Plan']))[0].result?.verdict).toBe('done')
})

test('a model with no price costs "unknown", and is held by the step limit', async () => {
  const h = await harness({ respond: forever })
  const branch = await h.run('Work', { model: 'local-model', options: { budgetUsd: 0.01, maxSteps: 7 } })
  expect(branch).toMatchObject({
    costUsd: null,
    savedUsd: null,
    result: { reason: { code: 'step-limit-reached' } },
  })
  expect(branch.usage.output).toBeGreaterThan(3000)
})
