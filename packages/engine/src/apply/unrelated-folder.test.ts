import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { resolveStep } from '@anabranch/graph'
import { gitRepository, readFiles, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { archiveOf, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { worked, write } from './apply.fixture.ts'

const files = { 'README.md': 'Shop\n', 'package.json': '{}\n', 'src/a.js': 'a\n', 'src/b.js': 'b\n' }
const unrelated = { code: 'unrelated-folder' }

async function importedIn(folderFiles) {
  const { app, root } = await worked(files, [write('src/new.js', 'new\n')])
  const there = await harness({})
  const project = gitRepository(folderFiles).folder
  const archive = { 'run.anabranch': await archiveOf(app, root.run) }
  const { problems } = await importLogs(there, archive, { project })
  return { there, engine: there.engine, id: root.id, project, problems }
}

test.each([
  ['an empty folder', { '.gitignore': '' }],
  ['another project', { 'README.md': 'Blog\n', 'package.json': '{}\n', 'src/post.js': 'post\n' }],
  ["the project's parent", { 'shop/src/a.js': 'a\n', 'shop/src/b.js': 'b\n' }],
])('an archive imported in %s says so, and no file passes either way', async (_, theirs) => {
  const { there, engine, id, project, problems } = await importedIn(theirs)
  expect(problems).toMatchObject([unrelated])
  expect(await engine.apply.drift(id)).toMatchObject({ counts: { files: 0 }, unrelated })
  for (const request of [{}, { dryRun: true }, { prefer: 'branch' }, { prefer: 'folder' }])
    for (const action of [engine.apply.apply, engine.apply.update, engine.apply.gitBranch])
      await expect(action(id, request)).rejects.toMatchObject(unrelated)
  expect(readFiles(project, { skip: ['.git'] })).toEqual(theirs)
  expect(there.filesAt(id)).toEqual({ ...files, 'src/new.js': 'new\n' })
})

test('an archive imported in another version of the project updates and applies', async () => {
  const { engine, id, project, problems } = await importedIn({ 'src/a.js': 'A\n', 'src/c.js': 'c\n' })
  expect(problems).toEqual([])
  expect(await engine.apply.drift(id)).toMatchObject({ counts: { files: 5 }, unrelated: null })
  await engine.apply.apply(id)
  expect(readFiles(project)['src/new.js']).toBe('new\n')
})

test('the note goes once the project is put in the folder', async () => {
  const { engine, id, project } = await importedIn({ '.gitignore': '' })
  for (const name of ['.git', '.gitignore']) rmSync(join(project, name), { recursive: true })
  await engine.inspect.checkoutStep(resolveStep(engine.kernel, id), project)
  expect(await engine.apply.drift(id)).toMatchObject({ unrelated: null })
  expect(await engine.apply.apply(id)).toMatchObject({ state: 'up-to-date' })
})

test('a forced update makes the folder the project', async () => {
  const { there, engine, id } = await importedIn({ 'lib/a.js': 'a\n', 'lib/c.js': 'c\n' })
  await engine.apply.update(id, { force: true, prefer: 'folder' })
  expect(there.filesAt(id)['lib/c.js']).toBe('c\n')
  expect(await engine.apply.drift(id)).toMatchObject({ counts: { files: 0 }, unrelated: null })
})

test("a run's own folder may be rearranged, but once emptied it is not the project", async () => {
  const { app, root, project, update } = await worked(files, [])
  rmSync(join(project, 'src'), { recursive: true })
  writeFiles(project, { 'lib/all.js': 'all\n' })
  expect(await update({ dryRun: true })).toMatchObject({ state: 'preview' })
  for (const name of ['lib', 'README.md', 'package.json']) rmSync(join(project, name), { recursive: true })
  expect(await app.engine.apply.drift(root.id)).toMatchObject({ counts: { files: 0 }, unrelated })
  await expect(update()).rejects.toMatchObject(unrelated)
})
