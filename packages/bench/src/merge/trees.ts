import { execFileSync } from 'node:child_process'
import type { Hash, ObjectStore, StepId } from '@anabranch/core'
import { type History, mergeSteps, type StepLinks } from '@anabranch/merge'
import { git, seededRandom, tempFolder } from '@anabranch/testkit'
import { EMPTY_TREE, editTree, entryAt, stageObjects, storeFile } from '@anabranch/trees'
import { formatMs, formatRatio, median, printTable, timed } from '../harness/measure.ts'
import { timeGit } from './git.ts'

type Texts = Map<string, string>

const WARM_UP = 5
const ROUNDS = 21
const CASES = [
  { files: 1000, edited: 3 },
  { files: 10_000, edited: 3 },
  { files: 30_000, edited: 3 },
  { files: 10_000, edited: 100 },
]

const random = seededRandom(1)
const BODY = Array.from({ length: 40 }, () => `${random.text(40)}\n`).join('')
const pathOf = (file: number) =>
  `packages/p${Math.floor(file / 500)}/src/m${Math.floor(file / 20) % 25}/f${file}.ts`
const textOf = (file: number) => `// file ${file}\n${BODY}`

/** The same commits in the store and in a packed git repository. */
function twinRepositories(objects: ObjectStore) {
  const folder = tempFolder()
  const steps = new Map<StepId, StepLinks>()
  const history: History = { start: EMPTY_TREE, step: (id) => steps.get(id) as StepLinks }
  git(folder, 'init', '--quiet')

  function commit(parent: StepId | null, texts: Texts): StepId {
    const id = `s${steps.size}` as StepId
    const tree = objects.batch(() => {
      const edits = [...texts].map(([path, text]) => [path, storeFile(objects, Buffer.from(text))] as const)
      return editTree(objects, parent ? history.step(parent).tree : EMPTY_TREE, edits)
    })
    steps.set(id, {
      parent,
      base: null,
      merged: [],
      reads: [],
      tree,
      depth: parent ? 2 : 1,
      createdAt: steps.size,
    })
    const head = `commit refs/tags/${id}\ncommitter Test <test@example.invalid> 1 +0000\ndata 0\n`
    const files = [...texts].map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`)
    const input = `${head}${parent ? `from refs/tags/${parent}\n` : ''}${files.join('')}`
    execFileSync('git', ['fast-import', '--quiet'], { cwd: folder, input, env: { PATH: process.env.PATH } })
    return id
  }
  return { folder, history, commit }
}

async function measure(objects: ObjectStore, files: number, edited: number) {
  const { folder, history, commit } = twinRepositories(objects)
  const root = commit(null, new Map(Array.from({ length: files }, (_, file) => [pathOf(file), textOf(file)])))
  const times = { ours: [] as number[], stored: [] as number[], git: [] as number[] }
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    // Every round has new branches, so neither tool finds its result already written. Both edit one shared file.
    const shared = random.int(0, files - 1)
    const branch = (edit: (text: string) => string) => {
      const chosen = [shared, ...Array.from({ length: edited - 1 }, () => random.int(0, files - 1))]
      return commit(root, new Map(chosen.map((file) => [pathOf(file), edit(textOf(file))])))
    }
    const [a, b] = [branch((text) => `// a ${round}\n${text}`), branch((text) => `${text}// b ${round}\n`)]
    const staged = stageObjects(objects)
    let ours = EMPTY_TREE
    const merging = await timed(async () => {
      ours = (await mergeSteps(staged, history, { id: a, head: a }, [{ id: b, head: b }])).draft
    })
    times.ours.push(merging)
    times.stored.push(merging + (await timed(() => staged.commit())))
    const theirs = timeGit(folder, 'merge-tree', '--write-tree', a, b)
    times.git.push(theirs.ms)
    const merged = Buffer.from(objects.read(entryAt(objects, ours, pathOf(shared))?.hash as Hash)).toString()
    if (merged.trimEnd() !== git(folder, 'show', `${theirs.output.toString().trim()}:${pathOf(shared)}`))
      throw new Error('The merges differ.')
  }
  const typical = (values: number[]) => median(values.slice(WARM_UP))
  const durations = [times.ours, times.stored, times.git].map((values) => formatMs(typical(values)))
  const ratios = [times.ours, times.stored].map((values) => formatRatio(typical(values) / typical(times.git)))
  return [files, edited, ...durations, ...ratios]
}

export async function benchTrees(objects: ObjectStore): Promise<void> {
  console.log(
    `Two branches, beside \`git merge-tree --write-tree\`, which does not sync. Medians of ${ROUNDS} merges.\n`,
  )
  const rows = []
  for (const { files, edited } of CASES) rows.push(await measure(objects, files, edited))
  printTable([
    ['Files', 'Edited a side', 'Merge', 'Merge and sync', 'git', 'Merge ÷ git', 'With sync ÷ git'],
    ...rows,
  ])
}
