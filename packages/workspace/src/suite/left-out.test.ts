import { chmodSync } from 'node:fs'
import { tempFolder } from '@anabranch/testkit'
import { describeChanges, editTree, entryAt } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, isRoot, runners } from './project.fixture.ts'

const TOO_LARGE = { leftOut: 'file-too-large' }
const TOO_MANY = { leftOut: 'project-too-large' }
const SMALL_FILES = { limits: { fileBytes: 100 } }

const changesSince = async (branch, { tree }) =>
  (await describeChanges(branch.site.objects, tree, branch.files.tree)).map(
    ({ path, status }) => `${path} ${status}`,
  )

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test('a file left out for its size is named once, and commands and forks still have it', async () => {
    const branch = await begin(runner, { old: 'x'.repeat(200), grows: 'small' }, SMALL_FILES)
    expect(branch.notices).toMatchObject([{ code: 'file-too-large', path: 'old' }])
    expect((await branch.run('cp old new')).notices).toMatchObject([{ code: 'file-too-large', path: 'new' }])
    expect(await branch.fork().run('cmp old new')).toMatchObject({ exitCode: 0, notices: [] })
    expect((await branch.run('cp old grows')).notices).toMatchObject([{ path: 'grows' }])
    expect(branch.tracked()).toEqual({ old: TOO_LARGE, new: TOO_LARGE, grows: TOO_LARGE })
    await branch.release()
    await branch.sh('cmp old grows; printf back > grows')
    expect(branch.tracked().grows).toBe('back')
  })

  test('a left-out file shows as changed when it is changed, moved or removed, and only then', async () => {
    const big = 'x'.repeat(200)
    const branch = await begin(runner, { same: big, edited: big, removed: big, 'd/moved': big }, SMALL_FILES)
    const start = branch.files
    await branch.sh('cat same; echo same > .gitignore')
    expect(await changesSince(branch, start)).toEqual(['.gitignore added'])
    await branch.sh('echo >> edited; rm removed .gitignore; mv d e')
    expect(await changesSince(branch, start)).toEqual([
      'd/moved deleted',
      'e/moved added',
      'edited modified',
      'removed deleted',
    ])
  })

  test('a left-out file that came with a merge outlasts commands, and hides the older version', async () => {
    const branch = await begin(runner, { data: 'old' }, SMALL_FILES)
    await branch.sh('true')
    const fork = branch.fork()
    await fork.sh('seq 100 > data; mkdir d; cp data d/more')
    branch.files = { ...branch.files, tree: fork.files.tree }
    await expect(branch.read('data')).rejects.toMatchObject({ code: 'left-out' })
    expect(await branch.sh('ls; touch new')).toBe('')
    expect(branch.tracked()).toEqual({ data: TOO_LARGE, 'd/more': TOO_LARGE, new: '' })
    await branch.sh('printf d/ > .gitignore; printf again > data')
    expect(branch.tracked()).toEqual({ '.gitignore': 'd/', data: 'again', new: '' })
  })

  test('a left-out file that a merge removes is gone for commands too', async () => {
    const branch = await begin(runner, { a: '' }, SMALL_FILES)
    await branch.sh('seq 100 > data')
    branch.files = {
      ...branch.files,
      tree: editTree(branch.site.objects, branch.files.tree, [['data', null]]),
    }
    expect(await branch.sh('ls')).toBe('a')
  })

  test('a pipe is never read, and has an entry until it is removed', async () => {
    const branch = await begin(runner, {})
    expect((await branch.run('mkfifo pipe; echo > file')).notices).toMatchObject([
      { code: 'special-file', path: 'pipe' },
    ])
    const fork = branch.fork()
    await fork.sh('true')
    expect(fork.tracked()).toEqual({ file: '\n', pipe: { leftOut: 'special-file' } })
    await branch.sh('rm pipe')
    expect(branch.tracked()).toEqual({ file: '\n' })
  })

  test.runIf(process.platform === 'linux')(
    'a name that is not UTF-8 has an entry until it is renamed',
    async () => {
      const branch = await begin(runner, { a: 'text' })
      await branch.sh(String.raw`mv a $'caf\351'`)
      await branch.sh('true')
      expect(branch.tracked()).toEqual({ 'caf\uFFFD': { leftOut: 'unsupported-name' } })
      await branch.sh('mv caf* cafe')
      expect(branch.tracked()).toEqual({ cafe: 'text' })
    },
  )

  // Asked as the test runs, since the suite is loaded before it gives up root.
  test('what cannot be read looks neither deleted nor unchanged', async ({ skip }) => {
    skip(isRoot())
    const folder = tempFolder({ 'closed/b': '', 'd/a': 'a' })
    chmodSync(`${folder}/closed`, 0)
    const branch = await begin(runner, folder)
    const start = branch.files
    await branch.sh('echo b > d/a; chmod 0 d')
    expect(await changesSince(branch, start)).toEqual(['d added'])
    expect(entryAt(branch.site.objects, branch.files.tree, 'd').leftOut).toBe(true)
    await branch.sh('chmod 755 d')
    expect(await changesSince(branch, start)).toEqual(['d/a modified'])
  })

  test('what was deleted from a folder that is then locked never comes back', async ({ skip }) => {
    skip(isRoot())
    const files = { '.gitignore': 'dist', 'dist/lib/old': '', 'src/in/old': '' }
    const branch = await begin(runner, files)
    await branch.sh(
      'rm -r dist/lib src/in; mkdir dist/lib src/in; touch dist/lib/new src/in/new; chmod 0 dist/lib src',
    )
    // Enough for the layers to be joined.
    for (let step = 0; step < 34; step++) await branch.sh(`echo > dist/${step}`)
    expect(await branch.sh('chmod 755 dist/lib src; find dist/lib src -type f')).toBe(
      'dist/lib/new\nsrc/in/new',
    )
    expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'src/in/new'])
  })

  test('past the limit on files, the edit and the output are kept, and the notice says what to ignore', async () => {
    const branch = await begin(runner, { 'a.txt': 'old' }, { limits: { files: 300 } })
    const command =
      'printf new > a.txt; mkdir -p venv/lib src; touch src/b; cd venv/lib; touch $(seq 400); echo built'
    expect(await branch.run(command)).toMatchObject({
      output: 'built\n',
      notices: [{ code: 'project-too-large', message: expect.stringContaining('Add /venv/ to .gitignore') }],
    })
    await branch.write('venv/lib/1', 'tool')
    await branch.sh('touch venv/lib/401')
    expect(branch.tracked()).toEqual({ 'a.txt': 'new', 'src/b': '', venv: TOO_MANY })
    await branch.release()
    const [ignoring, thinning] = [branch.fork(), branch.fork()]
    expect(await ignoring.sh('printf /venv/ > .gitignore; cat venv/lib/1')).toBe('tool')
    expect(Object.keys(ignoring.tracked())).toEqual(['.gitignore', 'a.txt', 'src/b'])
    await thinning.sh('cd venv/lib; rm $(seq 2 401)')
    expect(thinning.tracked()).toEqual({ 'a.txt': 'new', 'src/b': '', 'venv/lib/1': 'tool' })
  })

  test('the files of earlier commands count towards the limit', async () => {
    const branch = await begin(runner, { a: '' }, { limits: { files: 5 } })
    await branch.sh('mkdir one; touch one/1 one/2 one/3')
    await branch.sh('mkdir two; touch two/1 two/2')
    expect(branch.tracked()).toMatchObject({ 'one/3': '', two: TOO_MANY })
  })

  test("a branch's own left-out file does not stand in for another version that a merge brings", async () => {
    const branch = await begin(runner, { data: 'x'.repeat(200) }, SMALL_FILES)
    await branch.sh('true')
    const fork = branch.fork()
    await fork.sh('echo >> data')
    const merged = branch.fork({ ...branch.files, tree: fork.files.tree })
    expect(await merged.sh('ls')).toBe('')
    expect(merged.files.tree).toBe(fork.files.tree)
  })

  test('past the limit on bytes, only the largest new files are left out', async () => {
    const branch = await begin(runner, { a: '' }, { limits: { bytes: 1000 } })
    await branch.sh('seq 1000 > large; printf b > b')
    expect(branch.tracked()).toEqual({ a: '', b: 'b', large: TOO_MANY })
  })
})
