import { spawnSync } from 'node:child_process'
import type { Hash, StepId } from '@anabranch/core'
import { git, type Random, removeTempFolders, seededRandom, tempFolder } from '@anabranch/testkit'
import { changedFiles, EMPTY_TREE, toRawText } from '@anabranch/trees'
import { afterAll, expect, test } from 'vitest'
import { filesOf, newRun, objects } from './history.fixture.ts'
import type { StepMerge } from './merge.ts'
import { sourceChange, sourceProject } from './source.fixture.ts'

// MERGE_RUNS=3000 makes this a survey, which prints its tally and the seeds on which only one tool conflicts.
const RUNS = Number(process.env.MERGE_RUNS ?? 80)
const MODES = { file: '100644', executable: '100755', symlink: '120000' }

afterAll(removeTempFolders)

/** Two branches that each make a few changes, after zero to two rounds of merging one way or both. */
async function generate(random: Random) {
  const run = newRun(sourceProject(random))
  const change = (head: StepId) => run.step(head, sourceChange(random, filesOf(run.treeOf(head))))
  const work = (head: StepId) => Array.from({ length: random.int(1, 5) }).reduce<StepId>(change, head)
  const take = async (target: StepId, source: StepId) => {
    const prefer = random.pick([target, source])
    return (await run.merge(target, [source], { prefer })).tree
      ? run.land(target, [source], { prefer })
      : target
  }
  let [left, right] = [work(run.root), work(run.root)]
  for (let round = random.int(0, 2); round > 0; round--) {
    ;[left, right] = [
      work(await take(left, right)),
      work(random.next() < 0.6 ? await take(right, left) : right),
    ]
  }
  return { run, left, right }
}

type Case = Awaited<ReturnType<typeof generate>> & { seed: number; ours: StepMerge }

/** The case's steps, and our result, as input for `git fast-import`. */
async function exportCase({ run, left, right, seed, ours }: Case): Promise<string> {
  const commit = async (ref: string, mark: number, parents: number[], from: Hash, tree: Hash) => {
    const links = parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} :${parent}\n`)
    const files = (await changedFiles(objects, from, tree)).map(({ path, after }) =>
      after
        ? `M ${MODES[after.type]} inline ${path}\ndata ${after.size}\n${toRawText(objects.read(after.hash))}\n`
        : `D ${path}\n`,
    )
    return `commit refs/tags/${ref}-${seed}\nmark :${mark}\ncommitter Test <test@example.invalid> ${mark} +0000\ndata 0\n${links.join('')}${files.join('')}\n`
  }
  const markOf = (id: StepId) => Number(id.slice(1)) + 1
  const steps = new Set([left, right])
  const parentsOf = (id: StepId) => [run.history.step(id).parent ?? [], run.history.step(id).merged].flat()
  for (const id of steps) for (const parent of parentsOf(id)) steps.add(parent)
  const commits = [...steps]
    .sort((a, b) => markOf(a) - markOf(b))
    .map((id) => {
      const [parent] = parentsOf(id)
      const ref = id === left ? 'left' : id === right ? 'right' : 'step'
      return commit(
        ref,
        markOf(id),
        parentsOf(id).map(markOf),
        parent ? run.treeOf(parent) : EMPTY_TREE,
        run.treeOf(id),
      )
    })
  commits.push(commit('ours', 1000, [markOf(left)], run.treeOf(left), ours.draft))
  return (await Promise.all(commits)).join('')
}

function compareWithGit(folder: string, { seed, ours }: Case): string {
  git(folder, 'checkout', '--quiet', '--force', '--detach', `left-${seed}`)
  try {
    git(folder, 'merge', '--quiet', '--no-commit', '--no-ff', `right-${seed}`)
  } catch (error) {
    const report = String((error as { stdout?: string }).stdout).match(/^CONFLICT.*/gm)
    if (!report) throw error
    if (!ours.tree) return 'both conflict'
    const others = report.filter((line) => !line.endsWith('package.json'))
    if (others.length === 0) return 'only git conflicts: JSON keys'
    return others.every((line) => /file location|directory rename/.test(line))
      ? 'only git conflicts: moved folder'
      : 'only git conflicts: other'
  }
  if (!ours.tree)
    return `only we conflict: ${ours.conflicts.every(({ path }) => path === 'package.json') ? 'JSON keys' : 'other'}`
  const differing = git(folder, 'diff', '--cached', '--name-only', `ours-${seed}`)
  return differing === '' ? 'same tree' : `different trees: ${differing}`
}

test('wherever git and we both merge cleanly, the trees are the same', {
  timeout: 60_000 + RUNS * 500,
}, async () => {
  const cases: Case[] = []
  for (let seed = 1; seed <= RUNS; seed++) {
    const generated = await generate(seededRandom(seed))
    cases.push({ ...generated, seed, ours: await generated.run.merge(generated.left, [generated.right]) })
  }
  const cwd = tempFolder()
  git(cwd, 'init', '--quiet')
  const input = Buffer.from((await Promise.all(cases.map(exportCase))).join(''), 'latin1')
  expect(
    spawnSync('git', ['fast-import', '--quiet'], { cwd, input, env: { PATH: process.env.PATH } }).status,
  ).toBe(0)

  const seeds: Record<string, number[]> = {}
  for (const item of cases) {
    const verdict = compareWithGit(cwd, item)
    seeds[verdict] = [...(seeds[verdict] ?? []), item.seed]
  }
  if (process.env.MERGE_RUNS) {
    for (const [verdict, list] of Object.entries(seeds))
      console.log(`${list.length} ${verdict} (${list.slice(0, 30).join(' ')})`)
  }
  expect(Object.keys(seeds).filter((verdict) => verdict.startsWith('different'))).toEqual([])
  expect(seeds['same tree']?.length).toBeGreaterThan(RUNS / 3)
  expect((seeds['only we conflict: other'] ?? []).length).toBeLessThan(RUNS / 25)
})
