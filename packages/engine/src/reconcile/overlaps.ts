import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  compareBranchNumbers,
  hasFiles,
  isActive,
  type MergePair,
  type Overlap,
  type RunId,
} from '@anabranch/core'
import { headOf, historyOfRun, nameOf, type Records, resolveBranch, startingTree } from '@anabranch/graph'
import { mergeSteps } from '@anabranch/merge'
import { changedFiles, stageObjects } from '@anabranch/trees'
import type { ReconcileDeps } from './reconcile.ts'

const MOST_PAIRED = 12

const byNumber = (a: BranchRecord, b: BranchRecord) => compareBranchNumbers(a.number, b.number)

async function overlapsAmong(records: Records, siblings: readonly BranchRecord[]): Promise<Overlap[]> {
  const files = new Map<string, { branches: BranchId[]; versions: Set<string | undefined> }>()
  for (const branch of siblings) {
    const head = headOf(records, branch.id)
    if (!hasFiles(head)) continue
    for (const { path, after } of await changedFiles(
      records.store.objects,
      startingTree(records, branch),
      head.tree,
    )) {
      const file = files.get(path) ?? { branches: [], versions: new Set() }
      file.branches.push(branch.id)
      file.versions.add(after?.hash)
      files.set(path, file)
    }
  }
  return [...files].flatMap(([path, { branches, versions }]) =>
    versions.size > 1 ? [{ path, branches }] : [],
  )
}

/** It only compares trees, so it is cheap enough to ask again and again while forks work. */
export async function findOverlaps(records: Records, run: RunId): Promise<Overlap[]> {
  const forks = records.store.branches
    .ofRun(run)
    .filter(({ hidden, archived, forkedFrom }) => forkedFrom && !hidden && !archived)
    .sort(byNumber)
  const overlaps: Overlap[][] = []
  for (const point of new Set(forks.filter(isActive).map(({ forkedFrom }) => forkedFrom))) {
    const siblings = forks.filter(({ forkedFrom }) => forkedFrom === point)
    if (siblings.length > 1) overlaps.push(await overlapsAmong(records, siblings))
  }
  return overlaps.flat()
}

/** Tries each pair's merge in memory. */
export async function mergePairs(
  deps: ReconcileDeps,
  run: RunId,
  given: readonly string[],
  signal?: AbortSignal,
): Promise<MergePair[]> {
  const found = given.map((id) => resolveBranch(deps, id))
  const branches = [...new Map(found.map((branch) => [branch.id, branch])).values()].sort(byNumber)
  const stranger = branches.find((branch) => branch.run !== run)
  if (stranger) {
    throw new AnabranchError('other-run', `${nameOf(stranger)} belongs to another run.`, {
      hint: 'List the branches with `anabranch branches RUN`.',
    })
  }
  if (branches.length > MOST_PAIRED) {
    throw new AnabranchError('too-many-branches', `Pairs are tried among at most ${MOST_PAIRED} branches.`, {
      hint: 'Compare fewer at a time.',
    })
  }
  const history = historyOfRun(deps, run)
  const pairs: MergePair[] = []
  for (const [index, target] of branches.entries()) {
    for (const { id, head } of branches.slice(index + 1)) {
      signal?.throwIfAborted()
      const objects = stageObjects(deps.store.objects)
      const options = { betweenBranches: true, signal: deps.closing }
      const { conflicts } = await mergeSteps(objects, history, target, [{ id, head }], options)
      pairs.push({ branches: [target.id, id], conflicts: conflicts.map(({ path }) => path) })
    }
  }
  return pairs
}
