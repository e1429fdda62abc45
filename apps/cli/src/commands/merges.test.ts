import { join } from 'node:path'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const write = (path, content) => call('write_file', { path, content })

async function twoForks() {
  const cli = await commandLine({
    files: { 'rate.txt': 'one\r\n' },
    respond: scripted({
      Look: ['Looked.'],
      Raise: [write('rate.txt', 'two\r\n'), 'Raised.'],
      Lower: [[write('rate.txt', 'zero\r\n'), write('why.txt', 'why\n')], 'Lowered.'],
    }),
  })
  await cli.serve()
  const root = (await cli.json(['run', 'Look', '--check', 'test -e rate.txt'])).value
  const [raise, lower] = (await cli.json(['fork', root.id, 'Raise', 'Lower'])).value
  const headOf = async ({ id }) => (await cli.json(['log', id])).value.at(-1)
  return { cli, root, raise, lower, headOf }
}

test('a conflict exits 3 and changes nothing, until a file without markers resolves it', async () => {
  const { cli, raise, lower, headOf } = await twoForks()
  const { status, value: merge } = await cli.json(['merge', raise.id, lower.id])
  expect([status, merge]).toMatchObject([
    3,
    { step: null, tree: null, conflicts: [{ path: 'rate.txt', kind: 'content' }] },
  ])
  expect((await headOf(raise)).id).toBe(raise.head)

  const { stdout: marked } = await cli.run(['resolve', merge.id, 'rate.txt'])
  expect(marked).toContain('two\r\n||||||| base\none\r\n=======\nzero\r\n')
  const folder = tempFolder({ marked, settled: 'three\r\n' })
  const resolveWith = (name) => cli.json(['resolve', merge.id, 'rate.txt', '--file', join(folder, name)])
  expect(await resolveWith('marked')).toMatchObject({
    status: 1,
    value: { error: { code: 'conflict-markers' } },
  })
  const landed = await resolveWith('settled')
  const head = await headOf(raise)
  expect(landed).toMatchObject({
    status: 0,
    value: { step: head.id, tree: head.tree, conflicts: [], check: { passes: 1 } },
  })
})

test('picked files merge, and undo and redo follow the folder that they are run in', async () => {
  const { cli, root, lower, headOf } = await twoForks()
  const { stdout } = await cli.run(['merge', root.id, `${lower.id}:why.txt`])
  expect(stdout).toMatch(
    /1 file changed.*\n {2}added {2}why.txt\nThe check .* passed.*\nYour folder has not changed/,
  )
  expect(await cli.json(['undo'], { cwd: tempFolder() })).toMatchObject({
    status: 1,
    value: { error: { code: 'nothing-to-undo' } },
  })
  expect(await cli.json(['undo'])).toMatchObject({ status: 0, value: { kind: 'merge', undone: true } })
  expect((await headOf(root)).id).toBe(root.head)
  expect((await cli.run(['redo'])).stdout).toBe('Redone: Merged Lower into Look\n')
  expect((await cli.run(['resolve', 'm', 'x', '--take', 'a', '--delete'])).status).toBe(2)
})

test('a required check lands only what passes, and --take-all keeps the lines of every side', async () => {
  const { cli, raise, lower, headOf } = await twoForks()
  const [target] = (await cli.json(['fork', raise.id, 'Look', '--check', 'test $(wc -l < rate.txt) = 1']))
    .value
  const { value: merge } = await cli.json(['merge', target.id, lower.id, '--require-check', '--by-line'])
  expect(await cli.run(['resolve', merge.id, 'rate.txt', '--take-all'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/does not pass[\s\S]*Each side passes on its own[\s\S]*--mend/),
  })
  expect((await headOf(target)).id).toBe(target.head)

  const passing = await cli.json(['merge', raise.id, lower.id, '--take-all', '--require-check'])
  expect(passing).toMatchObject({ status: 0, value: { state: 'landed', check: { passes: 1 } } })
  expect(await cli.json(['resolve', merge.id, '--land', '--no-require-check'])).toMatchObject({
    status: 0,
    value: { state: 'landed', tree: passing.value.tree, check: { passes: 0 } },
  })
})
