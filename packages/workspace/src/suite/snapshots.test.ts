import { chmodSync, readlinkSync } from 'node:fs'
import { readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { editTree } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, isLocal, isRoot, openSite, runners } from './project.fixture.ts'

describe.each(andWorker(runners.main))('with the %s runner', (runner) => {
  test('every step has exactly the files that its command left, and a fork of it sees them', async () => {
    const folder = tempFolder({ a: 'one', 'd/x': 'x', 'd/e/y': 'y', f: 'f', 'run.sh': 'true' })
    const branch = await begin(runner, folder)
    const expected = readFiles(folder)
    const steps = [
      ['sed -i.bak s/one/two/ a; rm a.bak', { a: 'two' }],
      ['touch -r a "$TMPDIR/t"; printf six > a; touch -r "$TMPDIR/t" a', { a: 'six' }],
      ['mv d moved', { 'd/x': null, 'd/e/y': null, 'moved/x': 'x', 'moved/e/y': 'y' }],
      ['rm -r moved/e; mkdir moved/e; printf z > moved/e/z', { 'moved/e/y': null, 'moved/e/z': 'z' }],
      ['rm -r moved; printf m > moved', { 'moved/x': null, 'moved/e/z': null, moved: 'm' }],
      ['rm f; mkdir f; printf g > f/g', { f: null, 'f/g': 'g' }],
      ['chmod +x run.sh', { 'run.sh': { content: 'true', executable: true } }],
      [
        'ln -s f/g link; ln -s nowhere dangling',
        { link: { symlink: 'f/g' }, dangling: { symlink: 'nowhere' } },
      ],
      [
        String.raw`printf '\0\377' > bin; printf 'caf\351\r\n' > latin`,
        { bin: Buffer.of(0, 255), latin: Buffer.from('café\r\n', 'latin1') },
      ],
      [
        `printf 1 > 'a b'; printf 2 > ñ日本; printf 3 > 'new\nline'`,
        { 'a b': '1', ñ日本: '2', 'new\nline': '3' },
      ],
    ]
    const history = []
    for (const [command, changes] of steps) {
      await branch.sh(command)
      Object.assign(expected, changes)
      for (const path of Object.keys(changes)) if (changes[path] === null) delete expected[path]
      expect(branch.tracked(), command).toEqual(expected)
      history.push(branch.files)
    }
    expect(await branch.fork(history[0]).sh('cat a d/e/y f')).toBe('twoyf')
    expect(await branch.fork(history[3]).sh('cat a; ls moved/e')).toBe('sixz')
  })

  test('a command sees what file tools and merges did since the last one', async () => {
    const branch = await begin(runner, {
      '.gitignore': '*.log',
      'gone/a': '',
      'kept/a': '',
      'kept/b.log': '',
      'd/a': '',
    })
    await branch.sh('echo 1 > shell')
    await branch.write('new/file', 'tool')
    const removed = ['gone/a', 'kept/a', 'd', 'shell'].map((path) => [path, null])
    branch.files = { ...branch.files, tree: editTree(branch.site.objects, branch.files.tree, removed) }
    await expect(branch.read('gone/a')).rejects.toMatchObject({ code: 'no-such-file' })
    await branch.write('d', 'now a file')
    expect(await branch.sh('echo $(find . | LC_ALL=C sort)')).toBe(
      '. ./.gitignore ./d ./kept ./kept/b.log ./new ./new/file',
    )
  })

  test('a file keeps its time, so a build sees which are newer', async () => {
    const branch = await begin(runner, { 'a.c': '' })
    await branch.sh('touch -t 200101010000 a.o')
    await branch.write('a.c', 'edited')
    await branch.sh('test a.c -nt a.o; touch -t 200001010000 a.c')
    await branch.sh('test a.o -nt a.c')
  })

  test('a tracked file stays tracked when it becomes ignored, and one no longer ignored is taken in', async () => {
    const branch = await begin(runner, {
      'sub/.gitignore': '*.a\n*.b\n',
      'sub/deep/x.a': 'a',
      'sub/deep/x.b': 'b',
      kept: '1',
    })
    await branch.sh("echo kept > .gitignore; echo 2 > kept; echo '*.b' > sub/.gitignore")
    expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'kept', 'sub/.gitignore', 'sub/deep/x.a'])
    await branch.write('sub/.gitignore', '')
    await branch.sh('true')
    expect(branch.tracked()).toMatchObject({ kept: '2\n', 'sub/deep/x.b': 'b' })
  })

  test('a command that locks or removes its directories is recorded, and the branch goes on', async () => {
    const branch = await begin(runner, { '.gitignore': 'cache', 'd/a': 'a', secret: 's' })
    const { notices } = await branch.run('echo b > d/b; mkdir -p cache/x; chmod 555 d cache; chmod 0 secret')
    const readsAll = isRoot() && (isLocal(runner) || !process.env.ANABRANCH_TEST_PODMAN)
    expect(notices).toMatchObject(readsAll ? [] : [{ code: 'unreadable-file', path: 'secret' }])
    await branch.write('d/a', 'edited')
    expect(await branch.sh('cat d/a')).toBe('edited')
    await branch.release()
    expect(branch.tracked()).toMatchObject({
      'd/b': 'b\n',
      secret: readsAll ? 's' : { leftOut: 'unreadable-file' },
    })
    await branch.run('chmod -R u+rwx .; rm -rf "$PWD"')
    expect(await branch.sh('echo > again; ls -A')).toBe('again')
  })

  test('a write by absolute path, or through an absolute symlink, lands in the fork', async () => {
    const folder = tempFolder({ a: 'user' })
    writeFiles(folder, { link: { symlink: `${folder}/a` } })
    const parent = await begin(runner, folder)
    const seen = await parent.sh('pwd')
    expect(seen).toBe(folder)
    const fork = parent.fork()
    await fork.write(`${seen}/b`, 'tool')
    await fork.sh(`printf fork > ${seen}/link; pwd > where; ln -s "$PWD/b" other`)
    expect(fork.tracked()).toMatchObject({
      a: 'fork',
      b: 'tool',
      where: `${folder}\n`,
      other: { symlink: `${folder}/b` },
    })
    expect(await parent.sh('cat a; ls')).toBe('usera\nlink')
    expect(readFiles(folder).a).toBe('user')
    expect(readlinkSync(`${folder}/link`)).toBe(`${folder}/a`)
  })

  test('a run with no project, or one that never began here, has its tree alone', async () => {
    const branch = await begin(runner, null)
    await branch.write('/workspace/a', 'a')
    expect(await branch.sh('pwd; cat /workspace/a; echo > b')).toBe('/workspace\na')
    const project = tempFolder({ '.env': 'private' })
    const imported = branch.site.branchOf(
      { run: 'rimported', project },
      { tree: branch.files.tree, layers: null },
    )
    expect(await imported.run('ls -A')).toMatchObject({
      output: 'a\nb\n',
      notices: [{ code: 'no-ignored-files' }],
    })
  })

  test('folders may have awkward names, be reached by symlink and lie inside each other', async () => {
    const outer = tempFolder({
      "my app's $x/.gitignore": 'cache',
      "my app's $x/cache/kept": '',
      via: { symlink: "my app's $x" },
    })
    const site = await openSite(runner, {
      home: `${outer}/my app's $x/cache/app data`,
      variables: { HOME: outer },
    })
    const branch = await site.begin(`${outer}/via`)
    expect(await branch.sh(`pwd; ls cache; echo 1 > ${outer}/via/a; echo 2 > "$PWD/b"`)).toBe(
      `${outer}/via\nkept`,
    )
    expect(await branch.sh('cat a b')).toBe('1\n2')
    expect(Object.keys(branch.tracked())).toEqual(['.gitignore', 'a', 'b'])
    await expect(
      branch
        .fork({ ...branch.files, layers: null })
        .view()
        .read('cache/app data'),
    ).rejects.toMatchObject({ code: 'no-such-file' })
    const inside = `${site.home}/demo`
    writeFiles(inside, { a: 'demo' })
    expect(await (await site.begin(inside)).sh('cat a')).toBe('demo')
  })

  test('an unreadable file in the project is reported', async () => {
    const folder = tempFolder({ a: '', secret: '', 'closed/b': '' })
    for (const path of ['secret', 'closed']) chmodSync(`${folder}/${path}`, 0)
    const { notices } = await begin(runner, folder)
    expect(notices.map(({ path }) => path).sort()).toEqual(isRoot() ? [] : ['closed', 'secret'])
  })
})
