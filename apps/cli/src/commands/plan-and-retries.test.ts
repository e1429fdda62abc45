import { join } from 'node:path'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const CHECK = 'grep -qx 2 sum.txt || { echo "wanted 2, got $(cat sum.txt)"; exit 3; }'
const OPTIONS = [{ label: 'two', prompt: 'Write two' }]

const write = (content) => call('write_file', { path: 'sum.txt', content })

async function served() {
  const cli = await commandLine({
    files: { 'sum.txt': '0' },
    respond: scripted({
      'Add up': [write('1'), 'Added.'],
      'wanted 2, got 1': [write('2'), 'Mended.'],
      'Think first': [write('9'), call('finish', { verdict: 'done', summary: 'One way.', options: OPTIONS })],
      'Write two': [write('2'), 'Written.'],
    }),
  })
  await cli.serve()
  return cli
}

test('a failed check goes back to the agent only with --check-retries', async () => {
  const cli = await served()
  const run = (...flags) => cli.json(['run', 'Add up', '--yes', '--check', CHECK, ...flags])
  expect(await run()).toMatchObject({ status: 1, value: { result: { reason: { code: 'check-failed' } } } })
  expect(await run('--check-retries', '1')).toMatchObject({
    status: 0,
    value: { result: { verdict: 'done', summary: 'Mended.', check: { passes: 1 } } },
  })
  expect((await run('--check-retries', 'many')).value.error.message).toContain('whole number')
})

test('--plan changes nothing, until a fork or --no-plan carries an option out', async () => {
  const cli = await served()
  const planned = await cli.run(['run', 'Think first', '--yes', '--plan', '--check', CHECK])
  expect(planned.status).toBe(0)
  expect(planned.stdout + planned.stderr).toContain('option two: Write two')
  const changed = { changes: { files: 1 }, result: { verdict: 'done', check: { passes: 1 } } }
  expect((await cli.json(['fork', '1', 'Write two'])).value).toMatchObject([changed])
  expect((await cli.json(['send', '1', 'Write two'])).value.changes?.files ?? 0).toBe(0)
  expect((await cli.json(['send', '1', 'Write two', '--no-plan'])).value).toMatchObject(changed)
})

test("a script's agents take --plan and --check-retries from the command, or from their own options", async () => {
  const cli = await served()
  async function script(text, ...flags) {
    const file = join(tempFolder({ 'flow.js': text }), 'flow.js')
    return (await cli.json(['script', file, '--yes', '--check', CHECK, ...flags])).value
  }
  const retries = `const own = await agent('Add up', { checkRetries: 0 }).catch((error) => error.code)
    console.log(JSON.stringify([await agent('Add up'), own]))`
  expect(await script(retries, '--check-retries', '1')).toEqual(['Mended.', 'branch-failed'])

  const plans = (first, second) => `const plan = await agent('Think first', { fork: true, ...${first} })
    const fork = await plan.fork(plan.result.options[0].prompt, { fork: true, ...${second} })
    console.log(JSON.stringify([await plan.read('sum.txt'), await fork.read('sum.txt')]))`
  expect(await script(plans('{ plan: true }', '{}'))).toEqual(['0', '2'])
  expect(await script(plans('{}', '{}'), '--plan')).toEqual(['0', '0'])
  expect(await script(plans('{}', '{ plan: false }'), '--plan')).toEqual(['0', '2'])
})
