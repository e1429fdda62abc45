import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readFiles, until } from '@anabranch/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { poem, started } from '../edits/edits.fixture.ts'
import { outputFeed } from './output-feed.ts'

test('a command sees each step and its ignored files, asks no model, and leaves nothing behind', async () => {
  const { h, root, exec } = await started()
  const [fork] = await h.fork(root.id, ['Shout the end'])
  const [requests, project] = [h.model.requests.length, readFiles(h.project)]
  const job = await exec(
    [root.id, fork.id],
    'tail -1 poem.txt; cat deps/lib; echo x | tee made > deps/lib; exit 4',
  )
  expect(job.targets).toMatchObject([
    { output: 'five\nlib\n', status: 'exited', exitCode: 4, changes: { files: 1 } },
    { output: 'FIVE\nlib\n', status: 'exited', exitCode: 4 },
  ])
  await h.engine.execs.forget(job.id)
  expect(readdirSync(join(h.home, 'files/runs', root.run, 'stacks'))).toEqual(['start-untracked'])
  expect((await exec([root.id], 'cat deps/lib; ls')).targets[0].output).toBe('lib\ndeps\npoem.txt\n')
  expect([h.model.requests.length, readFiles(h.project), h.branch(root.id).head]).toEqual([
    requests,
    project,
    root.head,
  ])
})

test('kept writes outlast a collection, and go on the branch if it is still there and else on a fork', async () => {
  const { h, root, exec, edits } = await started()
  const first = await exec([root.id], 'echo a > a; echo built > deps/out')
  const second = await exec([root.id], 'echo b > b')
  await h.engine.upkeep.collect()
  const [kept, again] = await Promise.all([
    h.engine.execs.keep(first.id, 0),
    h.engine.execs.keep(first.id, 0),
  ])
  await h.engine.execs.forget(first.id)
  expect(edits().map(({ id }) => id)).toEqual([kept.id])
  expect(again.id).toBe(kept.id)
  expect((await exec([root.id], 'cat a deps/out')).targets[0].output).toBe('a\nbuilt\n')

  const forked = await h.engine.execs.keep(second.id, 0)
  expect(h.branch(forked.branch)).toMatchObject({ parent: root.id, forkedFrom: root.head, status: 'ended' })
  expect(h.filesAt(forked.id)).toEqual({ ...h.filesAt(root.head), b: 'b\n' })
})

test.each(['stopped', 'timed-out'])(
  'an endless command streams, is %s, and leaves no process',
  async (status) => {
    const { h, root } = await started()
    const timeoutSeconds = status === 'stopped' ? 600 : 2
    const { id } = await h.engine.execs.start({
      steps: [root.id],
      command: 'sleep 600 & echo $!; wait',
      timeoutSeconds,
    })
    const pid = Number(await until(async () => (await h.engine.execs.read(id)).targets[0].output))
    if (status === 'stopped') {
      await expect(h.engine.execs.keep(id, 0)).rejects.toMatchObject({ code: 'nothing-to-keep' })
      await h.engine.execs.stop(id)
    }
    await until(async () => (await h.engine.execs.read(id)).ended)
    expect((await h.engine.execs.read(id)).targets[0].status).toBe(status)
    await until(
      () =>
        spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
          .stdout.replace(/Z.*/, '')
          .trim() === '',
    )
  },
)

test('a flood of output keeps its end, and says so', () => {
  const feed = outputFeed(4_000_000)
  for (let cursor = 1; cursor <= 9; cursor++) feed.add(cursor, String(cursor).repeat(1_000_000))
  expect(feed.since(0)).toMatch(/^\n\[some output was not kept\]\n7/)
  expect(feed.since(8)).toBe('9'.repeat(1_000_000))
})

test('files are added to a run that has no folder, all or none', async () => {
  const { h, root, edits } = await started({ files: undefined })
  const file = (path) => ({ path, base64: Buffer.from(poem()).toString('base64') })
  await expect(h.engine.edits.addFiles(root.id, { files: [file('a'), file('../out')] })).rejects.toThrow()
  await h.engine.edits.addFiles(root.id, { files: [file('notes/poem.txt')] })
  expect(h.filesAt(root.id)).toEqual({ 'notes/poem.txt': poem() })
  expect(edits()).toMatchObject([{ name: 'You added notes/poem.txt' }])
})

test('a command that has just ended can be read however many others have ended since, and is forgotten later', async () => {
  const { h, root, exec } = await started({ files: undefined })
  const first = await exec([root.id], 'echo first')
  for (let others = 0; others < 6; others++) await exec([root.id], 'true')
  expect((await h.engine.execs.read(first.id)).targets[0].output).toBe('first\n')

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 120_000, shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
  await exec([root.id], 'true')
  await expect(h.engine.execs.read(first.id)).rejects.toMatchObject({ code: 'unknown-exec' })
})

test.each(['directory', null])(
  'only a command that wrote can be kept, ignored files included (%s runner)',
  async (runner) => {
    const { h, root, exec, edits } = await started({ runner })
    const idle = await exec([root.id], 'cat poem.txt')
    await expect(h.engine.execs.keep(idle.id, 0)).rejects.toMatchObject({ code: 'nothing-changed' })
    await h.engine.execs.keep((await exec([root.id], 'echo built > deps/out')).id, 0)
    expect(edits()).toHaveLength(1)
  },
)

test('undo takes back a kept command or added files, and nothing older', async () => {
  const { h, root, exec } = await started()
  const undo = async () => (await h.kernel.operations.undoOperation({ run: root.run })).label
  const before = h.filesAt(root.id)
  await h.engine.execs.keep((await exec([root.id], 'echo k > k.txt')).id, 0)
  await h.engine.edits.addFiles(root.id, { files: [{ path: 'added.txt', base64: 'YQ==' }] })
  // The branch has gone on from there, so this one is kept on a fork.
  const { branch } = await h.engine.execs.keep((await exec([root.head], 'echo f > f.txt')).id, 0)
  expect([await undo(), await undo(), await undo()]).toEqual([
    'Ran echo f > f.txt',
    'Added added.txt',
    'Ran echo k > k.txt',
  ])
  expect(h.kernel.store.branches.get(branch).hidden).toBe(true)
  expect(h.filesAt(root.id)).toEqual(before)
})
