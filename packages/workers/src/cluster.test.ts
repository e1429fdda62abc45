import { readFileSync } from 'node:fs'
import { gate, gitRepository, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { BWRAP, sleeper } from '../../workspace/src/suite/project.fixture.ts'
import { holderOf } from './remote/layers.ts'
import { beginWithStandIns, codesOf, HAS_SANDBOX, PROJECT, placed, SETUP } from './workers.fixture.ts'

describe.runIf(HAS_SANDBOX)('on a cluster', () => {
  test('checks fill every slot and then queue, and a branch stays with its worker', async () => {
    const { branch, tools, site } = await beginWithStandIns(PROJECT, { env: { ANABRANCH_WORKER_SLOTS: '1' } })
    const options = placed({ pods: 2 })
    await branch.sh('echo built > out', options)
    const holder = holderOf(branch.files)
    const { command, count } = sleeper()
    const stops = [1, 2, 3].map(() => new AbortController())
    const checks = stops.map(({ signal }) =>
      branch.fork().run(command, { ...options, discard: true, signal }),
    )
    await until(() => count() === 2)
    expect(await branch.fork().sh('cat out', options)).toBe('built')
    expect([count(), tools.running().length]).toEqual([2, 2])
    stops[0].abort()
    await checks[0]
    await until(() => count() === 2)
    for (const stop of stops) stop.abort()
    expect((await Promise.all(checks)).map(codesOf)).toEqual([
      [],
      ['worker-changed', 'ignored-files-withheld'],
      [],
    ])
    await branch.sh('true', options)
    expect(holderOf(branch.files)).toBe(holder)
    await site.workspace.close()
    expect([tools.running(), tools.volumes()]).toEqual([[], []])
  })

  test("ignored files and git's passwords stay here until they are let go, and a pod has no rights", async () => {
    const { folder } = gitRepository({ '.gitignore': '.env\n' })
    const config = `${readFileSync(`${folder}/.git/config`)}[remote "origin"]\n\turl = https://me:made-up@example.com/app\n`
    writeFiles(folder, { '.env': 'A=1', '.git/config': config })
    const { branch, tools } = await beginWithStandIns(folder)
    const look = 'git rev-list --count HEAD; git remote get-url origin; cat .env 2>/dev/null'
    const seen = async (sendIgnored) => {
      const outcome = await branch.fork().run(look, placed({ pods: 1, sendIgnored }))
      return [outcome.output, ...codesOf(outcome)]
    }
    expect(await seen(null)).toEqual(['1\nhttps://example.com/app\n', 'ignored-files-withheld'])
    expect(await seen(false)).toEqual(['1\nhttps://example.com/app\n'])
    expect(await seen(true)).toEqual(['1\nhttps://me:made-up@example.com/app\nA=1'])
    const securityContext = {
      runAsNonRoot: true,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
    }
    expect(tools.manifests()).toMatchObject([
      { spec: { automountServiceAccountToken: false, containers: [{ securityContext }] } },
    ])
  })

  test('a killed pod costs the command in hand, and the branch goes on in another with setup run again', async () => {
    const { branch, tools } = await beginWithStandIns()
    const options = placed({ pods: 1, setup: SETUP, sendIgnored: true })
    const installed = await branch.sh('echo kept > a; cat node_modules/installed', options)
    const [before, printed, [pod]] = [branch.files, gate(), tools.running()]
    const { command, count } = sleeper()
    const running = branch.run(`echo lost > b; echo began; ${command}`, {
      ...options,
      onOutput: printed.open,
    })
    const checking = branch
      .fork()
      .run(command, { ...options, discard: true })
      .catch((error) => error)
    await printed.wait()
    await until(() => count() === 2)
    process.kill(tools.pidOf(pod), 'SIGKILL')
    expect(await running).toMatchObject({
      ending: 'stopped',
      output: 'began\n',
      files: before,
      notices: [{ code: 'worker-lost' }],
    })
    expect(await checking).toMatchObject({ code: 'worker-lost' })
    expect(await branch.read('.env')).toBe('A=1\n')
    const after = await branch.run('ls; cat node_modules/installed', options)
    expect([after.output, codesOf(after)]).toEqual([
      expect.stringMatching(/^a\nnode_modules\npackage.json\n \w+\n$/),
      ['worker-changed', 'worker-setup'],
    ])
    expect(after.output).not.toContain(installed)
    await until(() => count() === 0 && !tools.running().includes(pod))
  })

  test("where a pod's /proc cannot be mounted anew, commands are still confined, and their processes are told apart", async () => {
    const { branch, tools } = await beginWithStandIns()
    const refusal = `#!/bin/sh\ncase " $* " in *" --proc "*) echo "Can't mount proc" >&2; exit 1;; esac\nexec '${BWRAP}' "$@"`
    writeFiles(tools.folder, {
      impostor: `PATH=${tempFolder({ bwrap: { content: refusal, executable: true } })}:$PATH`,
    })
    const options = placed({ pods: 1, sendIgnored: true })
    expect(await branch.run('grep -c : /proc/net/dev', options)).toMatchObject({
      output: '1\n',
      hints: [],
      notices: [],
    })
    expect((await branch.run(`${sleeper().command} &`, options)).hints).toHaveLength(1)
  })

  test('a pod that cannot run says why, and is removed', async () => {
    const { branch, tools } = await beginWithStandIns()
    const waiting = { reason: 'ErrImagePull', message: 'not found' }
    writeFiles(tools.folder, {
      pod: JSON.stringify({ status: { phase: 'Pending', containerStatuses: [{ state: { waiting } }] } }),
    })
    await expect(branch.run('true', placed({ pods: 3 }))).rejects.toThrow('ErrImagePull: not found')
    expect(tools.calls().at(-1)).toContain(`delete pod ${tools.manifests()[0].metadata.name}`)
    writeFiles(tools.folder, { pod: null })
    await branch.sh('true', placed({ pods: 3 }))
  })
})
