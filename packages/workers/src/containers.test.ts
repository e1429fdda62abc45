import { gitRepository, readFiles, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { describe, expect, test, vi } from 'vitest'
import { openWorkspaceWithWorkers } from './open.ts'
import { standIns } from './testing/index.ts'
import { beginWithStandIns, codesOf, HAS_SANDBOX, PROJECT, placed, SETUP } from './workers.fixture.ts'

const imagesRun = (tools) => tools.calls().flatMap((call) => /^run .* (\S+) sh -c/.exec(call)?.[1] ?? [])

describe.runIf(HAS_SANDBOX)('in a container', () => {
  test("setup runs once in place of the host's packages, forks inherit it, and it outlasts the server", async () => {
    const { branch, site, tools } = await beginWithStandIns()
    const [start, options] = [branch.files, placed({ setup: SETUP })]
    const look = 'ls node_modules; cat .env node_modules/installed'
    const [first, ...others] = await Promise.all(
      [branch, branch.fork(), branch.fork()].map((each) => each.run(look, options)),
    )
    expect(first.output).toMatch(/^installed\nA=1\n \w{16}\n$/)
    expect([codesOf(first), ...others.map(({ output }) => output)]).toEqual([
      ['worker-setup'],
      first.output,
      first.output,
    ])
    await branch.sh('echo built > out', options)
    await site.reopen()
    expect([tools.running(), tools.volumes().length]).toEqual([[], 1])
    expect(await branch.read('out')).toBe('built\n')
    expect((await branch.fork(start).run(look, options)).output).toBe(first.output)

    const changed = branch.fork(start)
    await changed.write('package.json', '{ "name": "other" }')
    expect((await changed.run(look, options)).output).not.toBe(first.output)
    await site.workspace.remove(branch.scope.run)
    expect([tools.running(), tools.volumes()]).toEqual([[], []])
  })

  test('a setup that fails is a notice with its masked output, and the command still runs', async () => {
    const { branch } = await beginWithStandIns()
    const mask = { stream: (emit) => ({ write: (text) => emit(text.replace('A=1', '***')), end() {} }) }
    const outcome = await branch.run('echo ran', {
      mask,
      ...placed({ setup: { ...SETUP, command: 'cat .env; exit 3' } }),
    })
    expect(outcome).toMatchObject({
      output: 'ran\n',
      notices: [{ message: expect.stringMatching(/exit 3.*\n\*\*\*$/) }],
    })
  })

  test("the image is the flag's, or the one that devcontainer.json named when the run began", async () => {
    const devcontainer = '\uFEFF// Ours\r\n{ "image": "example/dev:1", /* yes */ }\r\n'
    const { branch, tools, site } = await beginWithStandIns({
      '.devcontainer/devcontainer.json': devcontainer,
    })
    await branch.write('.devcontainer/devcontainer.json', '{ "image": "chosen/by-the-agent" }')
    await branch.sh('true')
    expect(codesOf(await branch.run('true', placed({ image: 'other:2' })))).toEqual(['worker-changed'])
    expect(imagesRun(tools)).toEqual(['example/dev:1', 'other:2'])
    expect(tools.calls().join('\n')).not.toMatch(/privileged|cap-add/)
    for (const text of [
      '{ "build": { "dockerfile": "Dockerfile" } }',
      '{ "image": "--privileged" }',
      '{ "image": ',
    ]) {
      const other = await site.begin(tempFolder({ '.devcontainer.json': text }))
      await expect(other.run('true')).rejects.toMatchObject({ code: 'no-image' })
    }
  })

  test('a branch moves between this machine and a container with its tracked files, and is told what it lost', async () => {
    const { branch } = await beginWithStandIns(PROJECT, { runner: 'overlay' })
    await branch.sh('echo local > out; echo note > /tmp/note')
    expect(await branch.sh('cat out /tmp/note; echo there | tee out a', placed({ image: 'any' }))).toBe(
      'local\nnote\nthere',
    )
    expect(await branch.run('cat a .env; ls')).toMatchObject({
      output: 'there\nA=1\na\nnode_modules\npackage.json\n',
      notices: [{ code: 'missing-layer' }],
    })
  })

  test("a branch's commits come back, but not what would make git run a program", async () => {
    const { branch, site } = await beginWithStandIns(gitRepository({ a: 'a' }).folder)
    await branch.sh('echo b > b; git add b; git commit -qm One; git gc -q; git commit -qm Two --allow-empty')
    await branch.sh('git config core.fsmonitor planted; mkdir -p .git/hooks; echo > .git/hooks/planted')
    const { workspace, variables } = site
    const { commits } = await workspace.history.commits(branch.scope, branch.files, { variables })
    expect(commits.map(({ message }) => message.trim())).toEqual(['One', 'Two'])
    const { folder } = await workspace.folders.make(branch.scope, branch.files)
    const git = readFiles(`${folder}/.git`)
    expect([git['logs/HEAD'], `${Object.keys(git)} ${git.config}`]).toEqual([
      expect.stringContaining('Two'),
      expect.not.stringContaining('planted'),
    ])
  })

  test('an idle container goes, and one that cannot start leaves nothing', async () => {
    const { branch, tools, site } = await beginWithStandIns(PROJECT, { limits: { idleMs: 200 } })
    await branch.sh('echo built > out')
    await until(() => tools.running().length === 0)
    expect(await branch.sh('cat out')).toBe('built')
    await site.workspace.remove(branch.scope.run)
    writeFiles(tools.folder, { refusal: 'Error: manifest unknown' })
    await expect((await site.begin(null)).run('true')).rejects.toMatchObject({
      code: 'worker-not-started',
      message: expect.stringContaining('manifest unknown'),
    })
    expect([tools.running(), tools.volumes()]).toEqual([[], []])
  })

  test('where no sandbox works inside, the tightest confinement is taken, and commands need --network', async () => {
    const { branch, tools } = await beginWithStandIns()
    const broken = tempFolder({
      bwrap: { content: '#!/bin/sh\necho "no namespaces" >&2; exit 1', executable: true },
    })
    writeFiles(tools.folder, { impostor: `PATH=${broken}:$PATH` })
    await expect(branch.run('true')).rejects.toMatchObject({ code: 'worker-unconfined' })
    const loosened = tools
      .calls()
      .flatMap((call) => (call.startsWith('run') ? call.split('--security-opt').length - 2 : []))
    expect(loosened).toEqual([0, 1, 2, 3, 4, 0])
    expect(await branch.run('cat .env', { network: true })).toMatchObject({
      output: 'A=1\n',
      notices: [{ code: 'worker-unconfined' }],
    })
  })
})

test('containers are offered only where there is no sandbox and an engine answers', async () => {
  vi.stubEnv('ANABRANCH_RUNNER', '')
  const { env } = standIns()
  async function offer(options) {
    const workspace = await openWorkspaceWithWorkers({
      home: tempFolder(),
      objects: stageObjects(),
      env,
      ...options,
    })
    return workspace.offer().finally(workspace.close)
  }
  const bubblewrap = '/no/such/bwrap'
  expect(await offer({ bubblewrap })).toMatch(/^Podman answers.*ANABRANCH_RUNNER=container/)
  expect(await offer({ bubblewrap, env: { ANABRANCH_ENGINE: '/no/such/engine' } })).toBeNull()
  expect(await offer({ runner: 'directory' })).toBeNull()
})
