import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { call, readFiles, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'

const LOUD = '\x1b[31mred\x1b]0;title\x07\r\n'

async function finishedRun() {
  const write = (path, content) => call('write_file', { path, content })
  const cli = await commandLine({
    files: { 'a.txt': 'one\n' },
    respond: scripted({ '': [write('a.txt', 'two\n'), write('loud.txt', LOUD), 'Done.'] }),
  })
  await cli.serve()
  const { value: branch } = await cli.json(['run', 'Write'])
  const { value: log } = await cli.json(['log', branch.id])
  return { cli, branch, writes: log.filter(({ kind }) => kind === 'tool') }
}

test('diff shows a step, a branch or two steps: exactly in a pipe, and without escapes on a terminal', async () => {
  const { cli, branch, writes } = await finishedRun()
  const [step, reversed, whole, unknown] = await Promise.all([
    cli.run(['diff', writes[0].id]),
    cli.run(['diff', branch.id, writes[0].id]),
    cli.json(['diff', branch.id]),
    cli.json(['diff', 'snothing']),
  ])
  expect(step.stdout).toMatch(/-one\n\+two\n$/)
  expect(reversed.stdout).toContain(`-${LOUD}`)
  expect(reversed.stdout).not.toContain('a.txt')
  expect(whole.value).toMatchObject({ counts: { files: 2 }, patch: expect.stringContaining(`+${LOUD}`) })
  expect(unknown).toMatchObject({ status: 1, value: { error: { code: 'unknown-step' } } })

  const asTerminal = ['--import', 'data:text/javascript,process.stdout.isTTY=true']
  const shown = spawnSync(process.execPath, [...asTerminal, BIN, 'diff', branch.id], {
    env: { ...cli.env, FORCE_COLOR: '0' },
    encoding: 'utf8',
  })
  expect(shown.stdout).toContain('+red')
  expect(shown.stdout).not.toMatch(/[^\P{Cc}\n\t]/u)
})

test('checkout writes the files of a step to a new folder, and only to a new one', async () => {
  const { cli, branch, writes } = await finishedRun()
  const { value } = await cli.json(['checkout', writes[0].id, 'out/first'])
  expect(value).toMatchObject({ step: writes[0].id, tree: writes[0].tree })

  const again = await cli.json(['checkout', branch.id, 'out/first'])
  expect(again).toMatchObject({ status: 1, value: { error: { code: 'folder-not-empty' } } })
  expect(readFiles(join(cli.project, 'out/first'))).toEqual({ 'a.txt': 'two\n' })
})
