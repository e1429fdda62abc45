import { execFileSync } from 'node:child_process'
import { resolveStep } from '@anabranch/graph'
import { call, readFiles, scripted, tempFolder } from '@anabranch/testkit'
import { piLog } from '@anabranch/transcripts/fixtures'
import { expect, test } from 'vitest'
import { archiveOf, bytesOf, graphOf, importArchive, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'

const files = { 'tide.ts': 'a\nb\nc\n', 'moon.ts': 'untouched\n' }
const respond = scripted({
  Shout: [call('edit_file', { path: 'tide.ts', old_string: 'b', new_string: 'B' }), 'Done.'],
})
const ONE_LINE = { files: 1, added: 1, removed: 1 }

const pi = piLog()
const ENDINGS = { 'an answer': { type: 'text', text: 'Answer' }, 'an open call': pi.call('a') }

async function forkOfLog(ending) {
  const app = await harness({ respond, files })
  const log = [pi.header('p'), pi.user('1', null, 'Ask'), pi.reply('2', '1', [ENDINGS[ending]])]
  const { runs } = await importLogs(app, { 'p.jsonl': log })
  const [imported] = graphOf(app, runs[0].id).branches
  const [fork] = await app.fork(imported.id, ['Shout'])
  return { app, imported, fork }
}

function expectToApply({ bytes: patch }) {
  const cwd = tempFolder(files)
  execFileSync('git', ['apply'], { cwd, input: patch })
  expect(readFiles(cwd)).toEqual({ ...files, 'tide.ts': 'a\nB\nc\n' })
}

test.each(Object.keys(ENDINGS))('a fork of a log that ends in %s shows only its own line', async (ending) => {
  const { app, imported, fork } = await forkOfLog(ending)
  const { engine } = app
  const steps = app.log(fork.id)
  const edit = steps.find(({ detail }) => detail.tool === 'edit_file')
  const earlier = steps.slice(0, steps.indexOf(edit)).map(({ id }) => id)
  for (const against of ['fork', 'start', ...earlier]) {
    expect((await engine.inspect.changesAt(fork.id, { against })).counts).toEqual(ONE_LINE)
    expectToApply(await engine.inspect.patchAt(fork.id, against))
  }
  for (const id of earlier) expect((await engine.inspect.changesAt(id)).files).toEqual([])
  expect((await engine.inspect.changesAt(imported.id, { against: fork.id })).counts).toEqual(ONE_LINE)
  expectToApply(await engine.apply.patch(fork.id))

  const { ranges } = await engine.inspect.blameAt(resolveStep(engine.kernel, fork.id), 'tide.ts')
  expect(ranges.map(({ step }) => step)).toEqual([null, edit.id, null])
  const markdown = String(await bytesOf(engine.exports.exportBranch(fork.id, { format: 'markdown' })))
  expect(markdown).toContain('+B')
  expect(markdown).not.toContain('untouched')
})

test("a fork of the answer to a log's open call gets the folder's files too", async () => {
  const { app, fork } = await forkOfLog('an open call')
  const [second] = await app.fork(app.log(fork.id).find(({ detail }) => detail.notRun).id, ['Shout'])
  expect(app.filesAt(second.id)).toEqual(app.filesAt(fork.id))
  expect(second.changes).toEqual(ONE_LINE)
})

test('from an archive, such a fork still has one line of work, and knows a folder that is not its project', async () => {
  const { app, imported, fork } = await forkOfLog('an answer')
  for (const theirs of [files, undefined, {}]) {
    const there = await harness({ respond, files: theirs })
    await importArchive(there, await archiveOf(app, fork.run))
    expect((await there.engine.apply.work(fork.id)).counts).toEqual(ONE_LINE)
    expectToApply(await there.engine.apply.patch(fork.id))
    if (!theirs) continue
    await there.fork(imported.id, ['Shout'])
    const { unrelated } = await there.engine.apply.drift(fork.id)
    expect(unrelated === null).toBe(theirs === files)
    if (unrelated) await expect(there.engine.apply.update(fork.id)).rejects.toMatchObject(unrelated)
  }
})
