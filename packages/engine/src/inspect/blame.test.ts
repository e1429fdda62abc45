import { resolveStep } from '@anabranch/graph'
import { seededRandom } from '@anabranch/testkit'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/trees'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const textOf = (lines) => lines.map((line) => `${line}\n`).join('')

async function startOn(files) {
  const h = await harness({ files, respond: () => 'Done.' })
  const { objects } = h.kernel.store
  /** Records a step whose tree holds only these files. */
  function record(branch, contents, merged = []) {
    const edits = Object.entries(contents).map(([path, lines]) => [
      path,
      storeFile(objects, Buffer.from(textOf(lines))),
    ])
    const tree = editTree(objects, EMPTY_TREE, edits)
    const content = { blocks: [{ type: 'text', text: 'Changed.' }] }
    const kind = merged.length > 0 ? 'merge' : 'edit'
    return h.kernel.drivers.openHandle(branch).append({
      kind,
      name: kind,
      content,
      merged,
      files: { tree, layers: null },
    }).id
  }
  async function authors(branch, path) {
    const { ranges } = await h.engine.inspect.blameAt(resolveStep(h.kernel, branch.id), path)
    return ranges.flatMap(({ lines, step }) => Array(lines).fill(step))
  }
  return { h, root: await h.run('Wait'), record, authors }
}

test('each line of a randomly edited file is traced to the step that wrote it', async () => {
  const random = seededRandom(7)
  const lines = Array.from({ length: 20 }, (_, index) => `start ${index}`)
  const { root, record, authors } = await startOn({ 'a.txt': textOf(lines) })
  const writers = new Map()
  for (let turn = 0; turn < 40; turn++) {
    const written = []
    for (const place of ['here', 'there']) {
      const fresh = Array.from(
        { length: random.pick([0, 0, 1, 3]) },
        (_, index) => `${turn} ${place} ${index}`,
      )
      lines.splice(Math.floor(random.next() * (lines.length + 1)), random.pick([0, 1, 2]), ...fresh)
      written.push(...fresh)
    }
    const step = record(root, { 'a.txt': lines })
    for (const line of written) writers.set(line, step)
    expect(await authors(root, 'a.txt')).toEqual(lines.map((line) => writers.get(line) ?? null))
  }
})

//  root ── ours ────────── merge
//      └── theirs ── moved ──┘
test('lines are traced through a merge and a rename, and a resolution belongs to the merge', async () => {
  const kept = ['one', 'two', 'three', 'four', 'five', 'six'].map((word) => `the line numbered ${word}`)
  const { h, root, record, authors } = await startOn({ 'old.txt': textOf(kept) })
  const [fork] = await h.fork(root.id, ['Wait too'])
  const ours = record(root, { 'old.txt': ['ours', ...kept] })
  const theirs = record(fork, { 'old.txt': [...kept, 'theirs'] })
  const moved = record(fork, { 'new.txt': [...kept, 'theirs'] })
  const merge = record(root, { 'new.txt': ['ours', ...kept, 'theirs', 'resolved'] }, [moved])

  expect(await authors(root, 'new.txt')).toEqual([ours, ...kept.map(() => null), theirs, merge])

  // The user's folder is a hidden branch, whose steps cannot be gone to.
  h.kernel.store.branches.update(fork.id, { hidden: true })
  expect((await authors(root, 'new.txt')).slice(-2)).toEqual([merge, merge])
})

test('a file that was removed and written again belongs to the later step', async () => {
  const { root, record, authors } = await startOn({ 'a.txt': 'same\n' })
  record(root, {})
  const again = record(root, { 'a.txt': ['same'] })
  expect(await authors(root, 'a.txt')).toEqual([again])
})

test('a binary file has no lines to trace', async () => {
  const { root, authors } = await startOn({ 'a.bin': new Uint8Array([0]) })
  await expect(authors(root, 'a.bin')).rejects.toMatchObject({ code: 'not-text' })
})
