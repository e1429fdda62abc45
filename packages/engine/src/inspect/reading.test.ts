import { join } from 'node:path'
import { resolveStep } from '@anabranch/graph'
import { call, git, readFiles, say, scripted, tempFolder, think, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const write = (path, content) => call('write_file', { path, content })
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join('')

test('pages of a transcript cover its history once, and a result comes with its call', async () => {
  const h = await harness({
    files: { 'a.txt': 'alpha\n', 'b.txt': 'beta\n' },
    respond: scripted({
      '': [
        [think('Hm.'), call('read_file', { path: 'a.txt' }), call('read_file', { path: 'b.txt' })],
        'Read.',
      ],
    }),
  })
  const { id } = await h.run('Read both')
  const last = await h.engine.inspect.transcriptPage(resolveStep(h.kernel, id), 3)
  const first = await h.engine.inspect.transcriptPage(resolveStep(h.kernel, last.earlier), 3)

  expect([...first.entries, ...last.entries].map(({ step }) => step)).toEqual(
    h.log(id).map((step) => step.id),
  )
  expect(first.earlier).toBeNull()
  expect(last.entries.map((entry) => entry.call?.input.path)).toEqual(['a.txt', 'b.txt', undefined])
})

test('a transcript cuts long text short between two characters, and says so', async () => {
  const h = await harness({ respond: () => say(`a${'🙂'.repeat(40_000)}`) })
  const { id } = await h.run('Smile')
  const { entries } = await h.engine.inspect.transcriptPage(resolveStep(h.kernel, id), 2)
  expect(entries.map(({ clipped }) => clipped)).toEqual([false, true])
  expect(entries[1].blocks[0].text).toBe(`a${'🙂'.repeat(29_999)}…`)
})

test('changes are against the parent, the fork point, the start or any step', async () => {
  const h = await harness({
    files: { 'a.txt': 'one\n' },
    respond: scripted({
      Begin: [write('a.txt', 'two'), 'Done.'],
      Fork: [write('b.txt', 'b\n'), write('c.txt', 'c\n'), 'Done.'],
    }),
  })
  const root = await h.run('Begin')
  const [fork] = await h.fork(root.id, ['Fork'])
  const lastWrite = h.log(fork.id).at(-2).id
  const paths = async (step, against) =>
    (await h.engine.inspect.changesAt(step, { against })).files.map(({ path }) => path)

  expect(await paths(lastWrite)).toEqual(['c.txt'])
  expect(await paths(lastWrite, 'fork')).toEqual(['b.txt', 'c.txt'])
  expect(await paths(lastWrite, 'start')).toEqual(['a.txt', 'b.txt', 'c.txt'])
  expect(await paths(root.id, fork.id)).toEqual(['b.txt', 'c.txt'])
  expect(await h.engine.inspect.changesAt(root.id, { against: 'fork' })).toMatchObject({
    from: null,
    counts: { files: 1, added: 1, removed: 1 },
    files: [{ hunks: [{ lines: ['-one', '+two', '\\ No newline at end of file'] }] }],
  })
  await expect(paths(root.id, 'snothing')).rejects.toMatchObject({ code: 'unknown-step' })
})

test('a large change leaves its lines out until one file is asked for', async () => {
  const h = await harness({
    files: {},
    respond: scripted({ '': [write('long.txt', numbered(4000)), 'Done.'] }),
  })
  const { id } = await h.run('Write')
  expect((await h.engine.inspect.changesAt(id, { against: 'start' })).files).toMatchObject([
    { added: 4000, hunks: null },
  ])
  const [file] = (await h.engine.inspect.changesAt(id, { against: 'start', path: 'long.txt' })).files
  expect(file.hunks[0].lines).toHaveLength(4000)
})

test('the patch of a step turns the starting files into its checkout', async () => {
  const files = { 'old.txt': numbered(20), 'run.sh': 'true\n', 'gone.txt': 'x\r\n' }
  const command =
    "mv old.txt new.txt && chmod +x run.sh && rm gone.txt && printf '\\0\\1' > data.bin && ln -s new.txt link"
  const h = await harness({ files, respond: scripted({ '': [call('bash', { command }), 'Done.'] }) })
  const { id } = await h.run('Shuffle')
  const { folder } = await h.engine.inspect.checkoutStep(resolveStep(h.kernel, id), join(tempFolder(), 'out'))

  const patched = tempFolder(files)
  git(
    patched,
    'apply',
    join(tempFolder({ patch: (await h.engine.inspect.patchAt(id, 'start')).bytes }), 'patch'),
  )
  expect(readFiles(patched)).toEqual(readFiles(folder))
  expect(Object.keys(readFiles(folder)).sort()).toEqual(['data.bin', 'link', 'new.txt', 'run.sh'])
})

test('a checkout refuses a relative path and a folder with files in it', async () => {
  const h = await harness({ files: { 'a.txt': 'new' }, respond: () => 'Done.' })
  const step = resolveStep(h.kernel, (await h.run('Wait')).id)
  const folder = tempFolder()
  writeFiles(folder, { 'a.txt': 'mine' })
  await expect(h.engine.inspect.checkoutStep(step, folder)).rejects.toMatchObject({
    code: 'folder-not-empty',
  })
  await expect(h.engine.inspect.checkoutStep(step, 'out')).rejects.toMatchObject({ code: 'invalid-path' })
  expect(readFiles(folder)).toEqual({ 'a.txt': 'mine' })
})

test('files are read from the record, and no path leads out of it', async () => {
  const files = { 'a.txt': '\ufeffone\r\n', 'src/b.bin': new Uint8Array([0, 1]), link: { symlink: 'a.txt' } }
  const h = await harness({ files, respond: () => 'Done.' })
  const step = resolveStep(h.kernel, (await h.run('Wait')).id)
  const failure = (code) => expect.objectContaining({ code })

  expect(h.engine.inspect.directoryAt(step, '').entries.map(({ name }) => name)).toEqual([
    'src',
    'a.txt',
    'link',
  ])
  expect(h.engine.inspect.contentAt(step, 'a.txt').text).toBe('\ufeffone\r\n')
  expect(h.engine.inspect.contentAt(step, 'src/b.bin')).toMatchObject({ binary: true, text: null, size: 2 })
  expect(h.engine.inspect.contentAt(step, 'link')).toMatchObject({ type: 'symlink', text: 'a.txt' })
  for (const path of ['../a.txt', join(h.project, 'a.txt'), 'a.txt/x']) {
    expect(() => h.engine.inspect.contentAt(step, path)).toThrow(failure('unknown-path'))
  }
  expect(() => h.engine.inspect.contentAt(step, 'src')).toThrow(failure('is-a-directory'))
  expect(() => h.engine.inspect.directoryAt(step, 'a.txt')).toThrow(failure('not-a-directory'))
})
