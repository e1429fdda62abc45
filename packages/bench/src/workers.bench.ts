// What a worker adds to a command, what a fork sends to it, and how checks spread over several.

import { chmodSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Files, formatBytes, newBranchId, newRunId, shellWord } from '@anabranch/core'
import { openStore } from '@anabranch/store'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { openWorkspaceWithWorkers, type WorkersOptions } from '@anabranch/workers'
import { realPodman, standIns } from '@anabranch/workers/testing'
import { realProject } from './files/project.ts'
import { formatMs, formatRatio, median, printTable, timed } from './harness/measure.ts'

const COMMANDS = 40
const CHECKS = 40

const project = realProject(10_000)

async function begin(options: Partial<WorkersOptions>, pods: number | null = null) {
  const home = tempFolder()
  const store = openStore(home)
  const workspace = await openWorkspaceWithWorkers({ home, objects: store.objects, ...options })
  const scope = { run: newRunId(), project: project.folder, branch: newBranchId() }
  let { files } = await workspace.begin(scope.run, project.folder)
  const placement = { image: null, pods, sendIgnored: true, setup: null }
  const access = { placement, network: false, timeoutMs: 60_000, variables: { PATH: process.env.PATH ?? '' } }
  async function run(command: string, from: Files, { branch = scope.branch, discard = false } = {}) {
    const outcome = await workspace.run({ ...scope, branch }, from, { ...access, command, discard })
    if (outcome.exitCode !== 0) throw new Error(`${command}: ${outcome.output}`)
    return outcome.files
  }
  return {
    async step(command: string) {
      files = await run(command, files)
    },
    check: (command: string) => run(command, files, { discard: true }),
    async forkWithEdit(path: string) {
      const edited = await workspace.view(scope, files).write(path, Buffer.from('edited\n'))
      await run('true', edited.files, { branch: newBranchId() })
    },
    close: () => workspace.remove(scope.run).then(workspace.close).then(store.close),
  }
}

async function commands(env: NodeJS.ProcessEnv) {
  const sides = [await begin({ runner: 'overlay' }), await begin({ runner: 'container', env })]
  const rows = [['', 'Overlay', 'Worker', 'Ratio', 'Target']]
  for (const [label, command, rounds] of [
    ["A run's first command", 'true', 1],
    ['A command that changes nothing', 'true', COMMANDS],
    ['A recorded one-line edit', `echo more >> ${shellWord(project.paths[5000] ?? '')}`, COMMANDS],
  ] as const) {
    // In turns, so that both meet the same load.
    const times = sides.map((): number[] => [])
    for (let round = 0; round < rounds; round++)
      for (const [index, side] of sides.entries()) times[index]?.push(await timed(() => side.step(command)))
    const [local = 0, remote = 0] = times.map(median)
    const verdict = rounds > 1 ? `at most 2×: ${remote <= 2 * local ? 'met' : 'MISSED'}` : ''
    rows.push([label, formatMs(local), formatMs(remote), formatRatio(remote / local), verdict])
  }
  printTable(rows)
  for (const side of sides) await side.close()
}

/** Counts the bytes on the worker's standard input. */
async function traffic() {
  const { env, folder } = standIns()
  const [tap, log] = [join(folder, 'tap'), join(folder, 'sent')]
  const engine = shellWord(env.ANABRANCH_ENGINE)
  writeFileSync(
    tap,
    `#!/bin/sh\n[ "$1" = run ] || exec ${engine} "$@"\ntee ${shellWord(log)} | ${engine} "$@"\n`,
  )
  chmodSync(tap, 0o755)
  const run = await begin({ runner: 'container', env: { ...env, ANABRANCH_ENGINE: tap } })
  await run.step('true')
  const first = statSync(log).size
  await run.forkWithEdit(project.paths[5000] ?? '')
  printTable([
    [`Sent to the worker, of a ${formatBytes(project.bytes)} project`, ''],
    ["A run's first command, with the worker's program", formatBytes(first)],
    ['A fork that edited one file, and its first command', formatBytes(statSync(log).size - first)],
  ])
  await run.close()
}

async function checks() {
  const rows = [
    [`${CHECKS} checks that each wait a second`, 'With starting the workers', 'On running workers'],
  ]
  const times: number[][] = []
  for (const pods of [1, 4]) {
    const run = await begin({ env: { ...standIns().env, ANABRANCH_WORKER_SLOTS: '1' } }, pods)
    const all = () => timed(() => Promise.all(Array.from({ length: CHECKS }, () => run.check('sleep 1'))))
    times.push([await all(), await all()])
    rows.push([`kubernetes:${pods}, one slot each`, ...(times.at(-1) ?? []).map(formatMs)])
    await run.close()
  }
  const ratios = [0, 1].map((at) => (times[0]?.[at] ?? 0) / (times[1]?.[at] ?? 1))
  printTable([
    ...rows,
    ['Target: 3×', ...ratios.map((ratio) => `${formatRatio(ratio)}: ${ratio >= 3 ? 'met' : 'MISSED'}`)],
  ])
}

const podman = realPodman()
console.log(
  `The worker is ${podman ? 'in a Podman container' : 'a plain child process; ANABRANCH_TEST_PODMAN puts it in a container'}.\n`,
)
try {
  await commands((podman ?? standIns()).env)
  await traffic()
  console.log('The pods are plain child processes, behind a stand-in for kubectl.\n')
  await checks()
} finally {
  removeTempFolders()
}
