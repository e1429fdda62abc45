import { headOf } from '@anabranch/graph'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const middle = Array.from({ length: 12 }, (_, at) => `é ${at}\r\n`).join('')
const text = (first, last) => `${first}\r\n${middle}${last}`
const bash = (command) => call('bash', { command })

async function edited() {
  const respond = scripted({
    Edit: [
      bash("sed -i 's/first/FIRST/; s/last/LAST\\n/' a.txt; echo new > new.txt; rm old.txt; : > full.txt"),
      'Done.',
    ],
    Again: [bash("sed -i 's/FIRST/1st/' a.txt"), 'Done.'],
  })
  const files = { 'a.txt': text('first', 'last'), 'old.txt': 'old\n', 'full.txt': 'full\n' }
  const app = await harness({ files, respond })
  const root = await app.run('Edit')
  const drop = (path, hunk, branch = root) =>
    app.engine.edits.dropHunk(branch.id, { step: root.head, against: 'start', path, hunk })
  const read = (branch = root) => app.engine.inspect.contentAt(headOf(app.kernel, branch.id), 'a.txt').text
  return { app, root, drop, read }
}

test('takes back one hunk to the byte, asks no model, and can be undone', async () => {
  const { app, root, drop, read } = await edited()
  const requests = app.model.requests.length
  await drop('a.txt', 1)
  expect(read()).toBe(text('FIRST', 'last'))
  await expect(drop('a.txt', 1)).rejects.toMatchObject({ code: 'nothing-changed' })
  await expect(drop('a.txt', 2)).rejects.toMatchObject({ code: 'unknown-hunk' })
  await app.kernel.operations.undoOperation({ run: root.run })
  expect(read()).toBe(text('FIRST', 'LAST\n'))
  expect(app.model.requests).toHaveLength(requests)
})

test('removes a new file, and restores a deleted or an emptied one', async () => {
  const { app, root, drop } = await edited()
  for (const path of ['new.txt', 'old.txt', 'full.txt']) await drop(path, 0)
  const { files } = await app.engine.inspect.changesAt(root.id, { against: 'start' })
  expect(files.map(({ path }) => path)).toEqual(['a.txt'])
})

test('keeps later work, and refuses where that changed the same lines', async () => {
  const { app, root, drop, read } = await edited()
  const [fork] = await app.fork(root.id, ['Again'])
  await expect(drop('a.txt', 0, fork)).rejects.toMatchObject({ code: 'hunk-changed' })
  await drop('a.txt', 1, fork)
  expect(read(fork)).toBe(text('1st', 'last'))
})
