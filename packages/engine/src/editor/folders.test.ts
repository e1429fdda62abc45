import { execFileSync } from 'node:child_process'
import { readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { call, gate, gitRepository, readFiles, say, until, writeFiles } from '@anabranch/testkit'
import { expect, test, vi } from 'vitest'
import { poem, started } from '../edits/edits.fixture.ts'

test('an edit in an opened folder becomes a step, and the agent is told', async () => {
  const { h, root, edits } = await started()
  const { folder } = await h.engine.editor.openFolder(root.id)
  writeFiles(folder, { 'poem.txt': poem('ONE') })
  await until(() => edits().length > 0)
  expect(edits()).toMatchObject([{ name: 'You edited poem.txt' }])
  expect(h.filesAt(root.id)['poem.txt']).toBe(poem('ONE'))
  await h.send(root.id, 'Go on')
  const [told] = h.model.requests.at(-1).body.messages.at(-1).content
  expect(told.text).toMatch(/^<edit>\n.*- poem\.txt.*\+ONE/s)
})

test("the folder has the branch's ignored files and git state, and shares nothing with the project", async () => {
  const { h } = await started()
  const project = gitRepository({ 'poem.txt': poem(), '.gitignore': 'deps\n' }).folder
  writeFiles(project, { 'deps/lib': 'lib\n', 'deps/bin/tool': `#!${project}/deps/lib\n` })
  symlinkSync(join(project, 'deps/lib'), join(project, 'deps/link'))
  const branch = await h.run('Install', { project })
  const { folder } = await h.engine.editor.openFolder(branch.id)
  expect(readFileSync(join(folder, 'deps/added'), 'utf8')).toBe('new\n')
  expect(readFileSync(join(folder, 'deps/bin/tool'), 'utf8')).toBe(`#!${folder}/deps/lib\n`)
  expect(readlinkSync(join(folder, 'deps/link'))).toBe(join(folder, 'deps/lib'))
  expect(execFileSync('git', ['show', 'HEAD:poem.txt'], { cwd: folder, encoding: 'utf8' })).toBe(poem())
  writeFiles(folder, { 'deps/lib': 'changed\n' })
  expect(readFileSync(join(project, 'deps/lib'), 'utf8')).toBe('lib\n')
})

test('edits made while no server runs are merged with what the branch did meanwhile', async () => {
  const { h, root, edits } = await started()
  const { folder } = await h.engine.editor.openFolder(root.id)
  await h.send(root.id, 'Shout the end')
  await h.engine.upkeep.collect()
  await h.engine.close()
  writeFiles(folder, { 'poem.txt': poem('ONE') })
  await h.restart()
  expect(h.filesAt(root.id)['poem.txt']).toBe(poem('ONE', 'FIVE'))
  expect(readFiles(folder)['poem.txt']).toBe(poem('ONE'))

  expect(await h.engine.editor.openFolder(root.id)).toMatchObject({ folder })
  expect(readFiles(folder)['poem.txt']).toBe(poem('ONE', 'FIVE'))
  await h.engine.editor.closeFolder(root.id)
  expect(edits()).toHaveLength(1)
  expect(readFiles(folder)['.env']).toBe('mine\n')
  await expect(h.engine.editor.closeFolder(root.id)).rejects.toMatchObject({ code: 'not-open' })
})

test('edits that conflict go on a fork, which takes the later ones too', async () => {
  const { h, root, edits } = await started()
  const { folder } = await h.engine.editor.openFolder(root.id)
  await h.send(root.id, 'Shout the end')
  writeFiles(folder, { 'poem.txt': poem('one', 'cinq') })
  const fork = await until(() => h.kernel.store.branches.childrenOf(root)[0])
  expect(edits(fork.id)[0].detail.notices).toMatchObject([{ code: 'edits-conflict' }])
  writeFiles(folder, { 'poem.txt': poem('un', 'cinq') })
  await h.engine.editor.closeFolder(fork.id)
  expect(h.filesAt(fork.id)['poem.txt']).toBe(poem('un', 'cinq'))
  expect(h.filesAt(root.id)['poem.txt']).toBe(poem('one', 'FIVE'))
})

test('opening again never writes over an ignored file, and a deleted folder is no edit', async () => {
  const { h, root, edits } = await started()
  const { folder } = await h.engine.editor.openFolder(root.id)
  await h.send(root.id, 'Track a secret')
  await expect(h.engine.editor.openFolder(root.id)).rejects.toMatchObject({ code: 'file-in-the-way' })
  expect(readFiles(folder)['.env']).toBe('mine\n')
  rmSync(folder, { recursive: true })
  expect(readFiles((await h.engine.editor.openFolder(root.id)).folder)['.env']).toBe('agent\n')
  expect(edits()).toEqual([])
})

test('a running branch takes an edit between two model calls', async () => {
  const { h, root } = await started()
  const held = gate()
  const write = call('write_file', { path: 'poem.txt', content: poem('one', 'FIVE') })
  h.model.respond = ({ toolResults }) => (toolResults.length > 0 ? 'Seen.' : [say('Wait', held), write])
  const [busy] = await h.startFork(root.id, ['Work'])
  await held.reached
  writeFiles((await h.engine.editor.openFolder(busy.id)).folder, { 'poem.txt': poem('ONE') })
  const withLock = vi.spyOn(h.kernel.scheduler, 'withLock')
  await until(() => withLock.mock.calls.length > 0)
  held.open()
  await h.rest(busy)
  expect(h.log(busy.id).slice(-3)).toMatchObject([{ kind: 'tool' }, { kind: 'edit' }, { kind: 'reply' }])
  expect(h.filesAt(busy.id)['poem.txt']).toBe(poem('ONE', 'FIVE'))
  await expect(h.kernel.operations.undoOperation({ run: root.run })).rejects.toMatchObject({
    code: 'moved-since',
  })
})

test('an edit does not cancel a command that waits for approval', async () => {
  const { h, edits } = await started()
  const waiting = await h.run('Install', { options: { autoApprove: false } })
  writeFiles((await h.engine.editor.openFolder(waiting.id)).folder, { 'poem.txt': poem('ONE') })
  await h.engine.editor.catchUp([waiting.id])
  expect([h.branch(waiting.id).status, edits(waiting.id)]).toEqual(['waiting', []])
})
