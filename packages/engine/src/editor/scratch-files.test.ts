import { execFileSync } from 'node:child_process'
import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { gitRepository, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { poem, started } from '../edits/edits.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'

const SCRATCH = [
  ...['.poem.txt.swp', '.poem.txt.swo', '.poem.txt.swx', '.swp', '4913', 'poem.txt~', '.poem.txt.un~'],
  ...['#poem.txt#', 'poem_flymake.c', 'poem.txt.~1~', 'poem.txt___jb_tmp___', 'poem.txt___jb_old___'],
  ...['.idea/modules.xml', '.idea/workspace.xml', '.poem.txt.kate-swp', '.goutputstream-AB12CD'],
  ...['.DS_Store', '._poem.txt', 'Icon\r', 'Thumbs.db', 'desktop.ini', '~$poem.docx', '.~lock.poem.odt#'],
]
const REAL = [
  'movie.swf',
  'logo.svg',
  '.logo.svg',
  '#general.md',
  'a~b.txt',
  'Icon',
  '4914',
  '.vscode/tasks.json',
  'old~/a.txt',
]

const named = (names, prefix = '') => Object.fromEntries(names.map((name) => [prefix + name, `${name}\n`]))

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test("editors' scratch files make no step, and are named when the folder is opened again", async () => {
    const { h, root, edits } = await started({ runner })
    const { folder } = await h.engine.editor.openFolder(root.id)
    const lock = { '.#poem.txt': { symlink: 'me@host.123' } }
    writeFiles(folder, { ...named(SCRATCH), ...named(SCRATCH, 'deep/'), ...lock })
    const before = h.filesAt((await h.send(root.id, 'Shout the end')).id)
    expect((await h.engine.editor.openFolder(root.id)).notices).toMatchObject([{ code: 'scratch-files' }])
    expect(edits()).toEqual([])

    writeFiles(folder, { ...named(REAL), 'poem.txt': poem('ONE', 'FIVE') })
    await h.engine.editor.closeFolder(root.id)
    expect(h.filesAt(root.id)).toEqual({ ...before, ...named(REAL), 'poem.txt': poem('ONE', 'FIVE') })
    expect(existsSync(join(folder, '.poem.txt.swp'))).toBe(true)
  })

  test('a real file with such a name can be edited, moved, and added with git', async () => {
    const { h } = await started({ runner })
    const files = { 'notes~': 'a\n', 'test/.DS_Store': 'fixture\n', '.idea/misc.xml': 'shared\n' }
    const branch = await h.run('Start', { project: gitRepository(files).folder })
    const { folder } = await h.engine.editor.openFolder(branch.id)
    const meant = { 'notes~': 'b\n', '.idea/run.xml': 'run\n', '#new#': 'new\n' }
    writeFiles(folder, { ...meant, '.idea/workspace.xml': 'mine\n' })
    execFileSync('git', ['add', '-f', '#new#'], { cwd: folder })
    renameSync(join(folder, 'test'), join(folder, 'tests'))
    await h.engine.editor.closeFolder(branch.id)
    expect(h.filesAt(branch.id)).toEqual({
      ...meant,
      'tests/.DS_Store': 'fixture\n',
      '.idea/misc.xml': 'shared\n',
    })
  })
})
