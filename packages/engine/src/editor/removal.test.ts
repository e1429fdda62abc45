import { readdirSync, rmSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listOperations } from '@anabranch/graph'
import { readFiles, seededRandom, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { poem, started } from '../edits/edits.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'
import { LONGEST_GAP_MS } from './removal.ts'

const tracked = {
  'poem.txt': poem(),
  '.gitignore': 'deps\n.env\n',
  'src/a.js': 'a\n',
  'src/.gitignore': 'key\n',
}
const files = { ...tracked, '.env': 'mine\n', 'deps/lib': 'lib\n', 'src/key': 'secret\n' }
const { 'src/a.js': _a, 'src/.gitignore': _rules, ...withoutSource } = tracked

async function opened(options = {}) {
  const { h, root } = await started({ files, ...options })
  const { folder } = await h.engine.editor.openFolder(root.id)
  const look = (branch = root) => h.engine.editor.catchUp([branch.id])
  async function remove(path, branch = root) {
    rmSync(join(folder, path), { recursive: true })
    await look(branch)
  }
  return { h, root, folder, look, remove }
}

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('a folder that is removed file by file, in any order, leaves the branch as it was', async () => {
    const random = seededRandom(14)
    for (let round = 0; round < 4; round++) {
      const { h, root, remove } = await opened({ runner })
      const left = Object.keys(files)
      const seen = new Set()
      while (left.length > 0) {
        await remove(left.splice(random.bytes(1)[0] % left.length, 1)[0])
        for (const path of Object.keys(h.filesAt(root.id))) seen.add(path)
      }
      await remove('.')
      expect(h.branch(root.id)).toMatchObject({ head: root.head, changes: root.changes })
      expect(Object.keys(tracked)).toEqual(expect.arrayContaining([...seen]))
    }
  })

  test('an edit can be undone and redone, and opening again shows the outcome', async () => {
    const { h, root, folder, look } = await opened({ runner })
    const scope = { run: root.run }
    writeFiles(folder, { 'poem.txt': poem('ONE') })
    await look()
    expect(await h.kernel.operations.undoOperation(scope)).toMatchObject({
      kind: 'edit',
      label: expect.stringContaining('Edited poem.txt'),
    })
    await look()
    expect(h.branch(root.id).head).toBe(root.head)
    await h.engine.editor.openFolder(root.id)
    expect(readFiles(folder)['poem.txt']).toBe(poem())
    await h.kernel.operations.redoOperation(scope)
    await look()
    expect(h.filesAt(root.id)['poem.txt']).toBe(poem('ONE'))
  })
})

test('what was edited before a removal stays, and what was taken back can be redone', async () => {
  const { h, root, folder, look, remove } = await opened()
  writeFiles(folder, { 'poem.txt': poem('ONE') })
  await look()
  await remove('src')
  expect(h.filesAt(root.id)['src/a.js']).toBeUndefined()
  await remove('..')
  expect(h.filesAt(root.id)).toEqual({ ...tracked, 'poem.txt': poem('ONE') })
  await h.kernel.operations.redoOperation({ run: root.run })
  expect(h.filesAt(root.id)['src/a.js']).toBeUndefined()
})

test('a removal that ends while no server runs is taken back at the next start', async () => {
  const { h, root, folder, remove } = await opened()
  await remove('src')
  await h.engine.upkeep.collect()
  await h.engine.close()
  rmSync(folder, { recursive: true })
  await h.restart()
  expect(h.branch(root.id).head).toBe(root.head)
})

test('a branch that went on during the removal gets the files back, and keeps its work', async () => {
  const { h, root, remove } = await opened()
  await remove('src')
  await h.send(root.id, 'Shout the end')
  await remove('.')
  expect(h.filesAt(root.id)).toEqual({ ...tracked, 'poem.txt': poem('one', 'FIVE') })
})

test("a removal that conflicts with the branch's work leaves no fork", async () => {
  const { h, root, remove } = await opened()
  const { head } = await h.send(root.id, 'Shout the end')
  await remove('poem.txt')
  const [fork] = h.kernel.store.branches.childrenOf(root)
  await remove('src', fork)
  await remove('.', fork)
  expect(h.kernel.store.branches.get(fork.id).hidden).toBe(true)
  expect(h.branch(root.id).head).toBe(head)
})

test('an emptied folder is no edit, until something new is put in it', async () => {
  const { h, root, folder, look, remove } = await opened()
  for (const name of readdirSync(folder)) if (!name.startsWith('.')) await remove(name)
  expect(h.branch(root.id).head).toBe(root.head)
  writeFiles(folder, { 'fresh.txt': 'fresh\n' })
  await look()
  expect(Object.keys(h.filesAt(root.id))).toEqual(['.gitignore', 'fresh.txt'])
})

test.each([
  [
    'followed by another edit',
    ({ folder, look }) => look(writeFiles(folder, { '.gitignore': 'deps\n.env\n\n' })),
  ],
  ['applied', ({ h, root }) => h.engine.apply.apply(root.id)],
  ['followed by closing the folder', ({ h, root }) => h.engine.editor.closeFolder(root.id)],
  ['made long before', () => {}, 2 * LONGEST_GAP_MS],
])('a deletion that was %s outlasts the folder', async (_, next, later = 0) => {
  const site = await opened()
  const { h, root, folder, remove } = site
  await remove('src')
  await next(site)
  await h.engine.close()
  rmSync(folder, { recursive: true })
  const removedAt = new Date(Date.now() + later)
  utimesSync(dirname(folder), removedAt, removedAt)
  await h.restart()
  expect(Object.keys(h.filesAt(root.id)).sort()).toEqual(Object.keys(withoutSource).sort())
  expect(listOperations(h.kernel, { run: root.run }).redo).toEqual([])
})
