import { monitorEventLoopDelay } from 'node:perf_hooks'
import type { Hash, ObjectStore } from '@anabranch/core'
import { mergeTrees, type TreeMerge } from '@anabranch/merge'
import { seededRandom, tempFolder } from '@anabranch/testkit'
import { EMPTY_TREE, editTree, entryAt, stageObjects, storeFile } from '@anabranch/trees'
import { formatMs, formatRatio, median, printTable, timed } from '../harness/measure.ts'
import { timeGit } from './git.ts'

interface Package {
  readonly name: string
  readonly version: string
  readonly integrity: string
  readonly needs: string
}

interface Format {
  readonly path: string
  print(packages: readonly Package[]): string
}

const ROUNDS = 7
/** At ten lines each. */
const PACKAGES = 5000
const EDITS = 500

const random = seededRandom(2)
const release = () => ({
  version: `${random.int(0, 9)}.${random.int(0, 20)}.${random.int(0, 9)}`,
  integrity: `sha512-${random.bytes(64).toString('base64')}`,
})
const tarball = ({ name, version }: Package) => `https://packages.example/${name}/-/${name}-${version}.tgz`

const NPM: Format = {
  path: 'package-lock.json',
  print(packages) {
    const entries = packages.map((item) => [
      `node_modules/${item.name}`,
      {
        version: item.version,
        resolved: tarball(item),
        integrity: item.integrity,
        dev: true,
        license: 'MIT',
        dependencies: { [item.needs]: '^1.0.0' },
      },
    ])
    return `${JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, 2)}\n`
  },
}

const YARN: Format = {
  path: 'yarn.lock',
  print: (packages) =>
    packages
      .map(
        (item) =>
          `"${item.name}@npm:^1.0.0":\n  version: ${item.version}\n  resolution: "${tarball(item)}"\n  checksum: ${item.integrity}\n` +
          `  dependencies:\n    ${item.needs}: ^1.0.0\n    tslib: ^2.0.0\n  languageName: node\n  linkType: hard\n\n`,
      )
      .join(''),
}

async function measure(
  objects: ObjectStore,
  { path, print }: Format,
  label: string,
  versions: readonly Package[][],
) {
  const [base, a, b] = versions.map(print) as [string, string, string]
  const treeOf = (text: string) =>
    editTree(objects, EMPTY_TREE, [[path, storeFile(objects, Buffer.from(text))]])
  const [start, left, right] = [treeOf(base), treeOf(a), treeOf(b)]
  const cwd = tempFolder({ base, a, b })
  const runGit = () => timeGit(cwd, 'merge-file', '--stdout', 'a', 'base', 'b')

  const staged = stageObjects(objects)
  const runOurs = () =>
    mergeTrees(staged, start, [
      { id: 'a', tree: left },
      { id: 'b', tree: right },
    ])
  const [ours, theirs] = [await runOurs(), runGit()]
  const merged = staged.read(entryAt(staged, ours.draft, path)?.hash as Hash)
  if (ours.tree && theirs.clean && !theirs.output.equals(merged)) throw new Error('The merges differ.')

  const times = { ours: [] as number[], git: [] as number[], stall: [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    times.ours.push(await timed(runOurs))
    delay.disable()
    times.stall.push(delay.max / 1e6)
    times.git.push(runGit().ms)
  }
  return [
    path,
    label,
    `${formatMs(median(times.ours))}, ${outcomeOf(ours)}`,
    `${formatMs(median(times.git))}, ${theirs.clean ? 'clean' : 'conflict'}`,
    formatRatio(median(times.ours) / median(times.git)),
    formatMs(median(times.stall)),
  ]
}

const outcomeOf = ({ tree, combined }: TreeMerge) => (tree ? `clean by ${combined[0]?.by}` : 'conflict')

export async function benchLockFiles(objects: ObjectStore): Promise<void> {
  const nameOf = (index: number) => `package-${index.toString(36)}`
  const base = Array.from({ length: PACKAGES }, (_, index) => ({
    name: nameOf(index),
    needs: nameOf(random.int(0, 300)),
    ...release(),
  }))
  const shuffled = random.shuffle(base)
  const upgrade = (chosen: readonly Package[]) =>
    base.map((item) => (chosen.includes(item) ? { ...item, ...release() } : item))
  const [a, b] = [upgrade(shuffled.slice(0, EDITS)), upgrade(shuffled.slice(EDITS, 2 * EDITS))]

  console.log(
    `A lock file of 50,000 lines, beside \`git merge-file\`. Medians of ${ROUNDS} merges, with the worker started.\n`,
  )
  const rows = []
  for (const format of [NPM, YARN]) {
    rows.push(await measure(objects, format, `${EDITS} upgrades a side`, [base, a, b]))
    rows.push(
      await measure(objects, format, `shuffled, against ${EDITS} upgrades`, [base, random.shuffle(base), b]),
    )
  }
  printTable([['File', 'Change', 'Merge', 'git', 'Merge ÷ git', 'Longest stall of the main thread'], ...rows])
}
