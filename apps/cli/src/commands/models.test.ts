import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

test('a run that is blocked by its budget says how to raise it, goes on, and can be compacted', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  const { status, value: branch } = await cli.json(['run', 'Hello', '--budget', '0.001'])
  expect(status).toBe(3)
  expect(branch.result.reason.hint).toContain(`anabranch budget ${branch.run} --budget USD`)

  const raised = await cli.json(['budget', branch.run, '--budget', '2', '--max-steps', 'none'])
  expect(raised.value).toEqual({ budgetUsd: 2, maxSteps: null })
  expect((await cli.json(['resume', branch.id])).value.result.verdict).toBe('done')
  expect((await cli.json(['compact', branch.id])).status).toBe(0)
  expect((await cli.json(['log', branch.id])).value.at(-1).kind).toBe('summary')
  expect((await cli.run(['models'])).stdout).toMatch(
    /claude-opus-5-6 +anthropic +\$4 in, \$20 out.*local-model +anthropic +price unknown/s,
  )
})

test('a budget that cannot be counted against, for want of a price, is not dropped in silence', async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  const notesOf = async (...flags) => (await cli.json(['run', 'Hello', ...flags])).stderr
  expect(await notesOf('--model', 'local-model', '--budget', '1')).toContain('--budget could not hold')
  expect([await notesOf('--model', 'local-model'), await notesOf('--budget', '1')]).toEqual(['', ''])
})

test("a model's limits are set one by one, hold in the next run, and can be forgotten", async () => {
  const cli = await commandLine({ respond: () => 'Done.' })
  await cli.serve()
  await cli.json(['model', 'local-model', '--max-output', '2000'])
  const { value } = await cli.json(['model', 'local-model', '--price', '1,2'])
  expect(value).toEqual({ maxOutput: 2000, price: { input: 1, output: 2 } })
  await cli.json(['run', 'Hello', '--model', 'local-model'])
  expect(cli.model.requests[0].body.max_tokens).toBe(2000)
  expect((await cli.run(['model', 'local-model', '--price', '1,'])).stderr).toContain(
    'from two to five prices',
  )
  await cli.json(['model', 'local-model', '--reset'])
  expect((await cli.json(['model', 'local-model'])).value).toEqual({})
})
