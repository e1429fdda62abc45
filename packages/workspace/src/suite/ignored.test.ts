import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { begin, runners } from './project.fixture.ts'

const FILES = {
  '.gitignore': 'node_modules\n.env\n',
  '.env': 'A=1\n',
  'node_modules/dep/index.js': 'v1',
  'node_modules/old/index.js': '',
}

describe.each(runners.all)('with the %s runner', (runner) => {
  test("a branch's writes to ignored files are its own, and its forks inherit them", async () => {
    const parent = await begin(runner, FILES)
    const sibling = parent.fork()
    await parent.sh('printf v2 > node_modules/dep/index.js; echo B=2 >> .env; rm -r node_modules/old')
    const child = parent.fork()
    const look = 'cat .env node_modules/dep/index.js; ls node_modules'
    expect(await child.sh(`${look}; rm -r node_modules; mkdir -p node_modules/new`)).toBe('A=1\nB=2\nv2dep')
    await child.release()
    expect(await sibling.sh(look)).toBe('A=1\nv1dep\nold')
    await parent.site.reopen()
    expect(await parent.sh(look)).toBe('A=1\nB=2\nv2dep')
    expect(await child.fork().sh('ls node_modules')).toBe('new')
    await expect(child.read('node_modules/dep/index.js')).rejects.toMatchObject({ code: 'no-such-file' })
    expect(readFiles(parent.project)).toEqual(FILES)
    expect(Object.keys(parent.tracked())).toEqual(['.gitignore'])
  })

  test('file tools read and write ignored files, before any command and after', async () => {
    const branch = await begin(runner, FILES)
    const start = branch.files
    expect(await branch.read('.env')).toBe('A=1\n')
    await branch.write('.env', 'A=2\n')
    expect(await branch.sh('cat .env; ln -s ../.gitignore node_modules/link')).toBe('A=2')
    await branch.write('node_modules/dep/new.js', 'new')
    expect(await branch.fork().sh('cat node_modules/dep/*')).toBe('v1new')
    expect((await branch.view().read('node_modules/link')).path).toBe('.gitignore')
    expect(branch.files.tree).toBe(start.tree)
    expect(await branch.fork(start).read('.env')).toBe('A=1\n')
    expect(readFiles(branch.project)).toEqual(FILES)
  })

  test('an edit is newer than what was built before it, even when it restores an old file', async () => {
    const branch = await begin(runner, { '.gitignore': 'built', source: 'first' })
    const sibling = branch.fork()
    await sibling.sh('touch -t 200001010000 source')
    await branch.sh('echo second > source; touch -t 200101010000 built')
    await sibling.release()
    const fork = branch.fork()
    await fork.write('source', 'first')
    await fork.sh('test source -nt built')
  })

  test("the user's later edits stay out until the ignored files are refreshed", async () => {
    const branch = await begin(runner, { ...FILES, a: 'old\n' })
    await branch.sh('true')
    for (const path of ['.env', 'a']) appendFileSync(`${branch.project}/${path}`, 'edit\n')
    writeFiles(branch.project, { 'node_modules/added/index.js': '' })
    const before = branch.fork()
    expect(await before.sh('cat a .env; ls node_modules')).toBe('old\nA=1\ndep\nold')
    branch.files = await branch.site.workspace.refreshIgnored(branch.scope, branch.files)
    expect(await branch.sh('cat a .env; ls node_modules')).toBe('old\nA=1\nedit\nadded\ndep\nold')
    expect(await before.sh('cat .env')).toBe('A=1')
  })

  test("layers that are gone are a notice, and the branch goes on from the project's", async () => {
    const branch = await begin(runner, FILES)
    await branch.sh('echo B=2 > .env; echo tracked > a')
    await branch.release()
    await branch.site.workspace.collect(branch.scope.run, [])
    expect(await branch.run('cat a .env')).toMatchObject({
      output: 'tracked\nA=1\n',
      notices: [{ code: 'missing-layer' }],
    })
    expect((await branch.run('true')).notices).toEqual([])
  })

  test('collecting keeps what a live step needs, and removing a run leaves nothing', async () => {
    const parent = await begin(runner, FILES)
    const { workspace, home } = parent.site
    await parent.sh('echo parent >> .env')
    const child = parent.fork()
    await child.sh('echo child >> .env')
    await Promise.all([parent.release(), child.release()])
    await workspace.collect(child.scope.run, [child.files.layers])
    expect(await child.sh('cat .env')).toBe('A=1\nparent\nchild')
    await workspace.remove(child.scope.run)
    expect(readdirSync(`${home}/files/runs`)).toEqual([])
  })

  test('a store that was restored without its files on disk gives notices, and an update mends it', async () => {
    const branch = await begin(runner, FILES)
    const early = branch.fork()
    const { site, scope } = branch
    await branch.sh('echo > .env; echo tracked > a')
    expect(await site.workspace.treesInUse(scope.run)).toContain(early.files.tree)
    await site.workspace.close()
    rmSync(`${site.home}/files`, { recursive: true })
    await site.reopen()
    expect(await branch.run('cat a')).toMatchObject({
      output: 'tracked\n',
      notices: [{ code: 'missing-layer' }],
    })
    expect((await early.run('true')).notices).toMatchObject([{ code: 'no-ignored-files' }])
    branch.files = await site.workspace.refreshIgnored(scope, branch.files)
    expect(await branch.sh('cat .env')).toBe('A=1')
  })

  test('a run outlives its project', async () => {
    const folder = `${tempFolder({ 'app/a': 'a', 'app/.gitignore': '.env', 'app/.env': '' })}/app`
    const branch = await begin(runner, folder)
    rmSync(folder, { recursive: true })
    expect(await branch.run('cat a')).toMatchObject({ output: 'a', notices: [{ code: 'missing-project' }] })
    expect(existsSync(folder)).toBe(false)
  })
})
