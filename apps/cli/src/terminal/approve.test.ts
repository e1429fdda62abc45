import { call, gate, say, scripted, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const touch = (name) => call('bash', { command: `touch ${name}` })

/** `answer` types a line once the next question is on the screen. */
function atTerminal(cli, args) {
  const { child, output, ended } = cli.start(args, { terminal: true })
  let answered = 0
  const asked = () => until(() => output.stderr.split('[y]es').length - 1 > answered)
  async function answer(line) {
    await asked()
    answered++
    child.stdin.write(`${line}\n`)
  }
  return { child, output, ended, asked, answer }
}

test('only a whole answer allows a command, and the end of input leaves it waiting', async () => {
  const cli = await commandLine({ respond: scripted({ '': [touch('a'), touch('b'), touch('c'), 'Done.'] }) })
  const terminal = atTerminal(cli, ['run', 'Go', '--json'])
  for (const line of ['reject', 'abort', '', ' No ', 'y']) await terminal.answer(line)
  await terminal.asked()
  terminal.child.stdin.end()

  const { status, stdout } = await terminal.ended
  const branch = JSON.parse(stdout)
  expect([status, branch.approval.command, branch.changes.files]).toEqual([3, 'touch c', 1])
  expect(cli.model.requests[1].toolResults[0].text).toContain('did not allow')
})

test("other branches' steps wait until a question is answered", async () => {
  const held = gate()
  const cli = await commandLine({
    respond: scripted({ Start: ['Ready.'], Ask: [touch('a'), 'Done.'], Talk: [say('Chat', held, 'ter.')] }),
  })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'Start'])
  const terminal = atTerminal(cli, ['fork', root.id, 'Ask', 'Talk'])
  await terminal.asked()
  held.open()
  await until(async () => (await cli.json(['branches', root.run])).value[2].result)
  expect(terminal.output.stderr).not.toContain('Chatter.')

  await terminal.answer('yes')
  expect(await terminal.ended).toMatchObject({ status: 0, stderr: expect.stringContaining('1.2  Chatter.') })
})
