// What forks, runs and updates cost in time and disk, on a project with its dependencies installed.

import { randomBytes } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { counted, formatBytes } from '@anabranch/core'
import { git, removeTempFolders, tempFolder, writeFiles } from '@anabranch/testkit'
import { measureGit } from './files/measures.ts'
import { addDependencies, type Project, realProject } from './files/project.ts'
import { bestRunner, diskOf, openSite, type Site, settledMedian } from './files/site.ts'
import { formatMs, formatRatio, printTable, timed } from './harness/measure.ts'

const SCALE = Number(process.env.BENCH_SCALE ?? 1)
const ROUNDS = 5
const THINKING_MS = 3000
const MB = 1_000_000

type Git = Awaited<ReturnType<typeof measureGit>>

const verdict = (target: string, met: boolean) => `${target}: ${met ? 'met' : 'MISSED'}`

const beside = (label: string, ms: number, peer: number, ratio: number) => [
  label,
  `${formatMs(ms)}; git ${formatMs(peer)} (${formatRatio(peer / ms)})`,
  verdict(`${ratio}×`, peer / ms >= ratio),
]

const under = (label: string, bytes: number, most: number) => [
  label,
  formatBytes(Math.max(0, bytes)),
  verdict(`Under ${formatBytes(most)}`, bytes < most),
]

async function growth({ home }: Site, work: () => Promise<unknown>) {
  const before = diskOf(home)
  await work()
  return diskOf(home) - before
}

async function directoryRows(site: Site, { folder, paths }: Project, peer: Git) {
  const root = await site.run(folder)
  const edit = `echo edit >> '${paths[paths.length / 2]}'`
  const cold = await timed(() => site.fork(root, edit))
  let fork = 0
  // Each leaves an ignored file, so that the next needs other ones than the free directory has.
  const bytes = await growth(site, async () => {
    fork = await settledMedian(ROUNDS, () => timed(() => site.fork(root, `${edit}; date > test.log`)))
  })
  const branch = site.branchOf(root)
  await branch.sh('true')
  const recording = await settledMedian(ROUNDS, async () => {
    const began = performance.now()
    const { durationMs } = await branch.sh(edit)
    return performance.now() - began - durationMs
  })
  return [
    ["A fork's first command, in a new directory", formatMs(cold), ''],
    beside('The same, in a free one; `worktree add`', fork, peer.fork, 5),
    under('Disk for that fork, at rest', bytes / ROUNDS, MB),
    beside('Recording an edit; `add -A`, `write-tree`', recording, peer.edit, 1),
  ]
}

async function overlayRows(site: Site, { folder, paths }: Project, peer: Git) {
  const starts: number[] = []
  async function firstCommand(thinkingMs: number) {
    const began = performance.now()
    const root = await site.run(folder)
    starts.push(performance.now() - began)
    await sleep(thinkingMs)
    return timed(() => site.fork(root, 'ls'))
  }
  const first = await firstCommand(THINKING_MS)
  let later = 0
  const bytes = await growth(site, async () => {
    later = await settledMedian(ROUNDS, () => {
      for (const path of [paths[0] as string, 'node_modules/.cache'])
        appendFileSync(join(folder, path), 'edit\n')
      return firstCommand(0)
    })
  })
  return [
    beside(`The very first command, after ${formatMs(THINKING_MS)} of thinking`, first, peer.fork, 5),
    beside("A later run's first command, with no thinking", later, peer.fork, 5),
    under('Disk for that run', bytes / ROUNDS, 5 * MB),
    [
      'Starting the first run, and the last',
      [starts[0], starts.at(-1)].map((ms = 0) => formatMs(ms)).join(', '),
      '',
    ],
  ]
}

async function diskRows(site: Site) {
  const { folder, paths, bytes } = realProject(3000 * SCALE)
  writeFiles(folder, { model: randomBytes(10 * MB) })
  for (const args of [['init'], ['add', '-A'], ['commit', '--message', 'Start']]) git(folder, ...args)
  const root = await site.run(folder)
  const branch = site.branchOf(root)
  await branch.sh('true')
  const repeat = (times: number, work: () => Promise<unknown>, collect = true) =>
    growth(site, async () => {
      for (let done = 0; done < times; done++) await work()
      if (collect) await branch.collect()
    })
  await branch.collect()
  const updates = await repeat(5, () => {
    appendFileSync(join(folder, paths[0] as string), 'edit\n')
    return branch.update()
  })
  const touches = await repeat(10, () => branch.sh('touch model'))
  const execs = await repeat(4, () => site.exec(root, `head -c ${20 * MB} /dev/urandom > $RANDOM.bin`), false)
  return [
    under(`Five one-line updates of ${formatBytes(bytes + 10 * MB)}, after \`gc\``, updates, 5 * MB),
    under('Ten `touch`es of a tracked 10 MB file, after `gc`', touches, MB),
    under('Four unkept `exec`s that write 20 MB, with no `gc`', execs, MB),
  ]
}

async function queueRows(site: Site) {
  const root = await site.run(tempFolder())
  const work = 'for ((n = 0; n < 100000; n++)); do :; done'
  const alone = await site.fork(root, work)
  const timeoutMs = alone.durationMs * 8
  const all = await Promise.all(Array.from({ length: 50 }, () => site.fork(root, work, timeoutMs)))
  const late = all.filter(({ ending }) => ending === 'timed-out').length
  return [
    ['Fifty busy forks, each allowed 8× its time alone', `${late} timed out`, verdict('None', late === 0)],
  ]
}

async function measure() {
  const project = realProject(10_000 * SCALE)
  addDependencies(project, 26_000 * SCALE)
  console.log(`${counted(project.paths.length, 'file')}, and ${counted(26_000 * SCALE, 'ignored file')}\n`)
  const peer = await measureGit(project)
  const best = await bestRunner()
  if (best.name !== 'overlay') console.log(`The overlay runner was left out. ${best.reason}\n`)
  for (const runner of best.name === 'overlay'
    ? (['overlay', 'directory'] as const)
    : (['directory'] as const)) {
    const site = await openSite(runner)
    const own = await (runner === 'overlay' ? overlayRows : directoryRows)(site, project, peer)
    const rows = [...own, ...(await diskRows(site)), ...(await queueRows(site))]
    await site.close()
    printTable([[`The ${runner} runner`, 'Measured', 'Target'], ...rows])
  }
}

await measure().finally(removeTempFolders)
