import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const bash = (command) => call('bash', { command })
const unapproved = { options: { autoApprove: false } }

async function waiting() {
  const h = await harness({
    files: {},
    respond: scripted({ '': [bash('touch a'), bash('touch b'), 'Done.'], instead: ['Fine.'] }),
  })
  const answer = (branch, decision) =>
    h.rest(h.kernel.control.answerApproval(branch.id, { decision, call: branch.approval.call }))
  return { h, answer, root: await h.run('start', unapproved) }
}

test('without a sandbox each command waits, and "once" allows only that one', async () => {
  const { h, answer, root } = await waiting()
  expect(root).toMatchObject({ status: 'waiting', result: null, approval: { command: 'touch a' } })
  expect(h.filesAt(root.id)).toEqual({})
  expect(await answer(root, 'once')).toMatchObject({ status: 'waiting', approval: { command: 'touch b' } })
  expect(h.filesAt(root.id)).toEqual({ a: '' })
  // The same answer, come late, must not allow the second command.
  expect(() => answer(root, 'once')).toThrow(expect.objectContaining({ code: 'not-waiting' }))
})

test('allowing the run lets all its waiting branches go on, and no later run', async () => {
  const { h, answer, root } = await waiting()
  const [fork] = await h.fork(root.head, [undefined])
  expect(fork.status).toBe('waiting')
  expect([(await answer(root, 'run')).status, (await h.rest(fork)).status]).toEqual(['ended', 'ended'])
  expect(h.engine.projects.listProjects().recent[0].options.autoApprove).toBe(false)
})

test('"always" remembers that command for that project, across a restart', async () => {
  const { h, answer, root } = await waiting()
  await h.restart()
  await answer(h.branch(root.id), 'always')
  await h.restart()
  expect((await h.run('start', unapproved)).approval.command).toBe('touch b')
  expect((await h.run('start', { ...unapproved, project: null })).approval.command).toBe('touch a')
})

test('a denied command does not run, and the model is told', async () => {
  const { h, answer, root } = await waiting()
  await answer(root, 'deny')
  expect(h.model.requests[1].toolResults).toMatchObject([
    { isError: true, text: expect.stringContaining('did not allow') },
  ])
  expect(h.filesAt(root.id)).toEqual({})
})

test('a message to a waiting branch takes the place of the command', async () => {
  const { h, root } = await waiting()
  expect(await h.send(root.id, 'instead')).toMatchObject({ approval: null, result: { summary: 'Fine.' } })
  expect(h.filesAt(root.id)).toEqual({})
})

test("after a restart, the branches that an answer lets go on use that caller's key", async () => {
  const { h, root } = await waiting()
  const [fork] = await h.fork(root.head, [undefined])
  await h.restart()
  const environment = { ...h.environment }
  h.kernel.control.answerApproval(root.id, { decision: 'run', call: root.approval.call, environment })
  expect(h.kernel.environments.of(fork)).toBe(environment)
  await Promise.all([root, fork].map(h.rest))
})

test('a branch can ask for approvals in a run that does not', async () => {
  const { h } = await waiting()
  expect((await h.run('start', { branchOptions: { autoApprove: false } })).status).toBe('waiting')
})
