import { resolveRun, viewLog } from '@anabranch/graph'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

test('the steps that changed a file include commands, and each step says what it did', async () => {
  const command = `echo b >> src/a.txt; echo ${'so long '.repeat(9)}; echo 3 passed`
  const turns = [
    call('write_file', { path: 'src/a.txt', content: 'a\n' }),
    call('write_file', { path: 'other.txt', content: 'a\n' }),
    call('bash', { command }),
    'Done.',
  ]
  const h = await harness({ respond: scripted({ go: turns }) })
  const branch = await h.run('go')
  const log = viewLog(h.kernel, h.kernel.store.branches.get(branch.id))
  const [write, , append] = log.filter(({ kind }) => kind === 'tool')

  const changing = (path) => h.engine.inspect.stepsThatChanged(resolveRun(h.kernel, branch.run), path)
  expect(await changing('src/a.txt')).toEqual([write.id, append.id])
  expect(await changing('src/none.txt')).toEqual([])
  expect(write.detail.work).toEqual({ kind: 'write', paths: ['src/a.txt'] })
  expect(append.detail.work).toEqual({ kind: 'command', subject: command, tests: { passed: 3, failed: 0 } })
})
