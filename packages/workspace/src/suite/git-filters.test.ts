import { appendFileSync } from 'node:fs'
import {
  git,
  gitRepository,
  hasGitLfs,
  LFS_CONFIG,
  readFiles,
  tempFolder,
  writeFiles,
} from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, runners } from './project.fixture.ts'

const LFS = hasGitLfs()
const ROT13 = '[filter "rot"]\nclean = tr a-z n-za-m\nsmudge = tr a-z n-za-m\nrequired = true\n'
const withHome = (files) => ({ variables: { HOME: tempFolder(files) } })

function lfsRepository(config = '') {
  const repository = gitRepository({ '.gitattributes': '*.bin filter=lfs -text\n' })
  appendFileSync(`${repository.folder}/.git/config`, LFS_CONFIG + config)
  repository.commit({ 'art/a.bin': 'first' })
  repository.commit({ 'art/a.bin': 'second' })
  expect(repository.git('show', 'HEAD:art/a.bin')).toContain('oid sha256:')
  return repository
}

async function expectRestores(branch, path, content) {
  const before = branch.tracked()
  for (const restore of [`git checkout -- ${path}`, 'git stash -q', 'git reset -q --hard']) {
    await branch.sh(`printf changed > ${path}`)
    expect(await branch.sh(`${restore}; git status --short; cat ${path}`)).toBe(content)
    expect(branch.tracked()).toEqual(before)
  }
}

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test.runIf(LFS).each(['its usual place', 'a folder of its own'])(
    'git restores a file from Git LFS storage in %s, and adds nothing there',
    async (place) => {
      const storage = tempFolder()
      const { folder } = lfsRepository(place === 'its usual place' ? '' : `[lfs]\nstorage = ${storage}\n`)
      const before = [readFiles(folder), readFiles(storage)]
      const branch = await begin(runner, folder)
      await expectRestores(branch, 'art/a.bin', 'second')
      expect(await branch.fork().sh('git stash pop -q; cat art/a.bin')).toBe('changed')
      expect(await branch.sh('git checkout -q HEAD~; cat art/a.bin')).toBe('first')
      expect([readFiles(folder), readFiles(storage)]).toEqual(before)
    },
  )

  test.runIf(LFS)('Git LFS works in a subfolder of a linked worktree', async () => {
    const linked = `${tempFolder()}/linked`
    lfsRepository().git('worktree', 'add', '--quiet', linked)
    const branch = await begin(runner, `${linked}/art`)
    expect(await branch.sh('echo changed > a.bin; git checkout -- a.bin; cat a.bin')).toBe('second')
  })

  test("the user's global filters and attributes hold, in a repository inside a plain folder too", async () => {
    const attributes = '*.txt filter=rot eol=crlf\n'
    const folder = tempFolder({ 'inner/a.txt': 'uryyb\n' })
    git(folder, 'init', '-q', 'inner')
    git(`${folder}/inner`, 'add', '-A')
    git(`${folder}/inner`, 'commit', '-qm', 'Start')
    writeFiles(folder, { 'inner/a.txt': 'hello\r\n' })
    const home = withHome({ '.gitconfig': ROT13, '.config/git/attributes': attributes })
    const branch = await begin(runner, folder, home)
    await branch.sh('echo changed > inner/a.txt; git -C inner checkout -- a.txt')
    expect(branch.tracked()).toEqual({ 'inner/a.txt': 'hello\r\n' })
  })

  test('the model is told when a failed filter has cost a file', async () => {
    const repository = gitRepository({ '.gitattributes': 'a filter=broken\n', a: '1' })
    appendFileSync(
      `${repository.folder}/.git/config`,
      '[filter "broken"]\nclean = cat\nsmudge = false\nrequired\n',
    )
    const branch = await begin(runner, repository.folder)
    const { hints } = await branch.run('echo 2 > a; git checkout -- a')
    expect(branch.tracked().a).toBeUndefined()
    expect(hints).toEqual([expect.stringContaining('counts as deleted')])
  })
})
