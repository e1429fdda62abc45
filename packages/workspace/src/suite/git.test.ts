import { renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { git, gitRepository, readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, openSite, runners } from './project.fixture.ts'

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test('a run starts from the folder as it is, and git works there with no identity and changes nothing', async () => {
    const repository = gitRepository({ old: 'old\n', edited: '1\n', staged: '1\n' })
    repository.git('checkout', '--quiet', '--detach')
    repository.git('mv', 'old', 'renamed')
    writeFiles(repository.folder, { staged: '2\n' })
    repository.git('add', 'staged')
    writeFiles(repository.folder, { edited: '2\n', untracked: 'new\n' })
    const status = repository.git('status', '--short')
    const before = readFiles(repository.folder)
    const branch = await begin(runner, repository.folder)
    expect(branch.tracked()).toEqual(readFiles(repository.folder, { skip: ['.git'] }))
    expect(await branch.sh('git status --short')).toBe(status)
    expect(await branch.sh('git diff')).toContain('-1\n+2')
    await branch.sh('git add -A; git commit -qm Inside; git branch other; git gc -q')
    expect(await branch.fork().sh('git status --short; git log --format=%s')).toBe('Inside\nStart')
    expect(readFiles(repository.folder)).toEqual(before)
  })

  test("yesterday's tree never meets today's HEAD", async () => {
    const repository = gitRepository({ a: '1' })
    const branch = await begin(runner, repository.folder)
    repository.commit({ a: '2' }, 'Later')
    repository.git('gc', '--quiet')
    expect(await branch.sh('git status --short; git log --format=%s')).toBe('Start')
  })

  test('git has no complaint where objects are borrowed, or were damaged before and are mended', async () => {
    const lender = gitRepository({ a: '1' })
    const folder = `${tempFolder()}/clone`
    lender.git('clone', '--quiet', '--shared', '.', folder)
    const object = `.git/objects/${lender.git('rev-parse', 'HEAD:a').replace(/^../, '$&/')}`
    const site = await openSite(runner)
    writeFiles(lender.folder, { [object]: '' })
    await site.begin(folder)
    writeFiles(lender.folder, { [object]: null })
    lender.git('hash-object', '-w', 'a')
    expect(await (await site.begin(folder)).sh('git fsck --no-progress; git show HEAD:a')).toBe('1')
  })

  test('a linked worktree gets a repository of its own', async () => {
    const main = gitRepository({ a: '1' })
    const folder = `${tempFolder()}/linked`
    main.git('worktree', 'add', '--quiet', '-b', 'topic', folder)
    writeFiles(main.folder, { a: 'put aside' })
    main.git('stash', '--quiet', '--message', 'Aside')
    const before = readFiles(main.folder)
    const branch = await begin(runner, folder)
    expect(Object.keys(branch.tracked())).toEqual(['a'])
    expect(await branch.sh('git stash list')).toBe('stash@{0}: On main: Aside')
    const command =
      'echo 2 > a; git commit -qam Inside; git branch --show-current; git log --format=%s; git status --short'
    expect(await branch.sh(command)).toBe('topic\nInside\nStart')
    expect(readFiles(main.folder)).toEqual(before)
  })

  test("a linked worktree's reflog is not written through a symlink to the main one's", async () => {
    const main = gitRepository({ a: '1' })
    const folder = `${tempFolder()}/linked`
    main.git('worktree', 'add', '--quiet', '-b', 'topic', folder)
    renameSync(`${main.folder}/.git/logs`, `${main.folder}/.git/moved`)
    symlinkSync(`${main.folder}/.git/moved`, `${main.folder}/.git/logs`)
    const before = readFiles(main.folder)
    await begin(runner, folder)
    expect(readFiles(main.folder)).toEqual(before)
  })

  test("a subfolder keeps its repository's rules and paths, and its commits keep the rest", async () => {
    const repository = gitRepository({
      '.gitignore': '*.log\n/apps/web/out\n',
      'apps/web/a': '1',
      'other/b': '1',
    })
    writeFiles(repository.folder, { 'apps/web/x.log': '', 'apps/web/out/y': '' })
    const before = readFiles(repository.folder)
    const branch = await begin(runner, `${repository.folder}/apps/web`)
    expect(await branch.sh('echo 2 > a; echo > z.log; git status --porcelain')).toBe(' M apps/web/a')
    expect(Object.keys(branch.tracked())).toEqual(['a'])
    expect(await branch.sh('git add -A; git commit -qm Inside; git show --format= --name-status')).toBe(
      'M\tapps/web/a',
    )
    expect(readFiles(repository.folder)).toEqual(before)
  })

  test("a submodule's files are recorded, and its commits stay in the branch", async () => {
    const library = gitRepository({ 'dist/lib.js': '1' })
    const repository = gitRepository({ '.gitignore': 'dist\n' })
    repository.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.folder, 'lib')
    repository.commit()
    const before = readFiles(repository.folder)
    const branch = await begin(runner, repository.folder)
    expect(
      await branch.sh(
        'git status --short; cd lib; echo 2 > dist/lib.js; git commit -qam Inside; cd ..; git status --short',
      ),
    ).toBe(' M lib')
    expect(branch.tracked()['lib/dist/lib.js']).toBe('2\n')
    expect(readFiles(repository.folder)).toEqual(before)
  })

  test('an ignored file that git tracks is recorded where it moves to', async () => {
    const repository = gitRepository({ '.gitignore': '*.log\n', 'test/a': 'a' })
    writeFiles(repository.folder, { 'test/fx/s.log': 'fixture', 'test/fx/noise.log': '' })
    repository.git('add', '-f', 'test/fx/s.log')
    const branch = await begin(runner, repository.folder)
    await branch.sh('mv test tests; git add -A; git add -f tests/fx/s.log; git commit -qm Move')
    expect(branch.tracked()).toEqual({ '.gitignore': '*.log\n', 'tests/a': 'a', 'tests/fx/s.log': 'fixture' })
    await branch.sh('rm tests/fx/s.log')
    await branch.write('tests/fx/s.log', 'again')
    expect(branch.tracked()['tests/fx/s.log']).toBe('again')
  })

  test('a file that is recorded despite a rule moves with its folder, even if it is not added again', async () => {
    const repository = gitRepository({ '.gitignore': '*.log\ndist\n', 'notes/n.txt': 'n' })
    const kept = { 'fx/s.log': 'fixture', 'pkg/dist/a.js': 'built', 'vendor/dist/v.js': 'same' }
    writeFiles(repository.folder, { ...kept, 'fx/noise.log': '', 'pkg/dist/b.js': '', 'dist/v.js': 'same' })
    repository.git('add', '-f', ...Object.keys(kept))
    const branch = await begin(runner, repository.folder)
    await branch.sh('mv fx fixtures; mv pkg lib; rm -r vendor; mv notes dist/')
    const after = { 'fixtures/s.log': 'fixture', 'lib/dist/a.js': 'built' }
    expect(branch.tracked()).toEqual({ '.gitignore': '*.log\ndist\n', ...after })
    await branch.sh('printf edited > fixtures/s.log')
    expect(await branch.fork().sh('cat fixtures/s.log; ls lib/dist')).toBe('editeda.js\nb.js')
    expect(branch.tracked()['fixtures/s.log']).toBe('edited')
  })

  test.each(['--sparse-index', '--no-sparse-index'])(
    'files that `git sparse-checkout set %s` hides are not deleted',
    async (option) => {
      const files = { 'web/a': '1', 'web/b': '1', 'billing/deep/a': '2' }
      const branch = await begin(runner, gitRepository(files).folder)
      expect(await branch.sh(`git status --short; git sparse-checkout set ${option} web; ls`)).toBe('web')
      expect(branch.tracked()).toEqual(files)
      await branch.sh('rm web/b')
      await branch.release()
      await branch.fork().sh('true')
      await branch.sh('touch web/a')
      expect(branch.tracked()).toEqual({ 'web/a': '1', 'billing/deep/a': '2' })
      await branch.sh('git sparse-checkout disable; rm -r billing')
      expect(branch.tracked()).toEqual({ 'web/a': '1' })
    },
  )

  test.each([
    ['the root', '.', 'true'],
    ['a submodule', 'lib', 'true'],
    ['a nested repository', 'deep/nested', 'git init -q deep/nested'],
    ['a repository with SHA-256 ids', 'nested', 'git init -q --object-format=sha256 nested'],
    ['a linked worktree', 'linked', 'git worktree add -q linked'],
  ])('a force-add in %s records what an earlier command wrote', async (_, place, prepare) => {
    const repository = gitRepository({ '.gitignore': 'out\n' })
    const library = gitRepository({ a: '1' })
    repository.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.folder, 'lib')
    const branch = await begin(runner, repository.folder)
    await branch.sh(`${prepare}; mkdir -p ${place}/out/x; cd ${place}/out/x; echo 1 > kept; echo 2 > noise`)
    const before = branch.tracked()
    await branch.sh(`git -C ${place} add -f out/x/kept`)
    expect(branch.tracked()).toEqual({ ...before, [join(place, 'out/x/kept')]: '1\n' })
    expect(await branch.fork().sh(`cat ${place}/out/x/*`)).toBe('1\n2')
  })

  test('a force-add counts in a project below the root of its repository', async () => {
    const repository = gitRepository({ '.gitignore': '*.log\n', 'web/a': '1' })
    const branch = await begin(runner, `${repository.folder}/web`)
    await branch.sh('echo 1 > kept.log; echo 2 > noise.log')
    await branch.sh('git add -f kept.log')
    expect(Object.keys(branch.tracked())).toEqual(['a', 'kept.log'])
  })

  test("recording runs no program that the branch's git config names, and survives a damaged index", async () => {
    const branch = await begin(runner, gitRepository({ '.gitignore': '*.log\n' }).folder)
    const marks = tempFolder()
    await branch.sh(`echo > a.log; git add -f a.log; git config core.fsmonitor 'touch ${marks}/ran'`)
    expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'a.log'])
    expect(readFiles(marks)).toEqual({})
    for (const damage of ['echo DIRC > .git/index', 'rm .git/index; mkfifo .git/index']) {
      const { notices } = await branch.run(`${damage}; echo >> b.log`)
      expect(notices.map(({ code }) => code)).toEqual(['git-unavailable'])
      expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'a.log'])
    }
  })

  test('git can change the settings that a private repository overrides', async () => {
    const repository = gitRepository()
    repository.git('config', 'user.name', 'Me')
    repository.git('config', 'filter.Mine.clean', 'cat')
    const branch = await begin(runner, repository.folder)
    expect(await branch.sh('git init -q; git config user.name; git config filter.Mine.clean')).toBe('Me\ncat')
    await branch.sh('git config user.name Other; git config filter.Mine.clean tac')
    expect(await branch.sh('git config user.name; git config filter.Mine.clean')).toBe('Other\ntac')
  })

  test('a branch of a plain folder finds no repository, even with the data folder in one', async () => {
    const outer = gitRepository()
    const branch = await begin(runner, { a: '' }, { home: `${outer.folder}/data` })
    expect((await branch.run('git status')).output).toContain('not a git repository')
    await branch.sh('git init -q; git add a')
    expect(Object.keys(branch.tracked())).toEqual(['a'])
    expect(git(outer.folder, 'ls-files')).toBe('')
  })
})
