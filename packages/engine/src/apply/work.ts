import { pace } from '@anabranch/concurrency'
import { lineage } from '@anabranch/conversation'
import type { Hash, ObjectStore, RunRecord, StepId, StepRecord } from '@anabranch/core'
import { checkHasFiles, historyOfRun, type Records, resolvePoint, runOf } from '@anabranch/graph'
import type { ApplyDeps } from './feature.ts'
import { baseBetween, folderHead, isFolderStep } from './folder-branch.ts'
import { mergeSides } from './merge-sides.ts'

/** A step that has files to give, with its run and its branch. */
export function resolveWork(records: Records, given: string) {
  const { step, branch } = resolvePoint(records, given)
  checkHasFiles(step)
  return { step, branch, run: runOf(records, step.run), label: branch?.label ?? step.name }
}

/** The steps that led to some heads, with those. The folder's snapshots are not followed. */
export async function stepsUpTo(records: Records, heads: readonly StepRecord[]) {
  const reached = new Map<StepId, StepRecord>()
  const updates: { step: StepRecord; snapshot: StepRecord }[] = []
  const pending = heads.map(({ id }) => id)
  for (const head of pending) {
    if (reached.has(head)) continue
    for (const { record: step } of lineage(records.history.at(head))) {
      if (reached.has(step.id)) break
      reached.set(step.id, step)
      if (step.base) pending.push(step.base)
      for (const earlier of step.merged.map((id) => records.store.steps.get(id))) {
        if (isFolderStep(records, earlier)) updates.push({ step, snapshot: earlier })
        else pending.push(earlier.id)
      }
    }
    await pace()
  }
  return { steps: reached, updates: updates.sort((a, b) => a.snapshot.createdAt - b.snapshot.createdAt) }
}

/** The steps that led to `head` and took the folder's files, oldest first, each with the snapshot that it took. */
export async function updatesBefore(deps: ApplyDeps, run: RunRecord, head: StepRecord) {
  if (!folderHead(deps, run) && deps.workspace.beganHere(run.id)) return []
  return (await stepsUpTo(deps, [head])).updates
}

/** The updates from a git ref among some steps, oldest first. */
export const refUpdatesIn = (steps: ReadonlyMap<StepId, StepRecord>) =>
  [...steps.values()]
    .flatMap((step) => (step.detail.git?.ref ? { step, commit: step.detail.git.commit } : []))
    .sort((a, b) => a.step.createdAt - b.step.createdAt)

/**
 * An apply of some files or hunks is in no step's `merged`, or the rest would count as taken back.
 * This adds what such applies of `head`'s work wrote to the base between it and the folder.
 */
export async function withPartialApplies(
  deps: ApplyDeps,
  objects: ObjectStore,
  { base, head, until = Number.POSITIVE_INFINITY }: { base: Hash; head: StepRecord; until?: number },
): Promise<Hash> {
  const { steps, operations } = deps.store
  const partial = operations
    .stack({ run: head.run }, false)
    .filter(({ kind, data }) => kind === 'apply' && (data as { partial?: true }).partial)
  if (partial.length === 0) return base
  const own = (await stepsUpTo(deps, [head])).steps
  let tree = base
  for (const { data, moves } of partial.reverse()) {
    const [before, after] = [moves[0]?.from, moves[0]?.to].map((at) => steps.get(at?.head as StepId))
    if (!before || !after || after.createdAt > until || !own.has((data as { step: StepId }).step)) continue
    const sides = { base: before.tree, folder: tree, branch: after.tree }
    tree = (await mergeSides(deps, objects, sides, { prefer: 'folder' })).draft
  }
  return tree
}

/** What the user changed between two updates, and when a branch took it in. */
export interface FolderMove {
  readonly before: Hash
  readonly after: Hash
  readonly at: number
}

/** What a git commit has of a run already. */
export interface Delivered {
  /** It has the work up to these steps. */
  readonly steps: readonly StepRecord[]
  has(commit: string): boolean
}

/**
 * The files as they would be without the run's work up to a step: its starting tree, and what each update
 * brought. Work that was applied and came back with an update still counts as the run's, and work that was
 * `delivered` does not. Stage `objects`.
 */
export const treeWithoutWork = async (...given: Parameters<typeof withoutWork>) =>
  (await withoutWork(...given)).tree

/** That tree, and what each update did to it, oldest first. */
export async function withoutWork(
  deps: ApplyDeps,
  objects: ObjectStore,
  head: StepRecord,
  delivered?: Delivered,
): Promise<{ tree: Hash; moves: FolderMove[] }> {
  const run = runOf(deps, head.run)
  const history = historyOfRun(deps, run.id)
  const since = delivered?.steps ?? []
  const done = (await stepsUpTo(deps, since)).steps
  const { steps, updates } = await stepsUpTo(deps, [head])
  const fromRefs = refUpdatesIn(steps).filter(({ commit }) => delivered?.has(commit))
  const all: { step: StepRecord; snapshot?: StepRecord }[] = [...updates, ...fromRefs]
  const timeOf = ({ step, snapshot }: (typeof all)[number]) => (snapshot ?? step).createdAt
  const taken: StepId[] = []
  const moves: FolderMove[] = []
  let tree =
    since.length === 0
      ? run.start.tree
      : await baseBetween(
          deps,
          objects,
          { history, head: head.id },
          since.map(({ id }) => id),
        )
  for (const { step, snapshot } of all.sort((a, b) => timeOf(a) - timeOf(b))) {
    const known = step.parent ? [step.parent, ...taken] : [...taken]
    if (snapshot) taken.push(snapshot.id)
    if (done.has(step.id)) continue
    const base = snapshot
      ? await withPartialApplies(deps, objects, {
          base: await baseBetween(deps, objects, { history, head: snapshot.id }, known),
          head: step,
          until: snapshot.createdAt,
        })
      : history.step(step.parent as StepId).tree
    const sides = { base, folder: (snapshot ?? step).tree, branch: tree }
    const { draft } = await mergeSides(deps, objects, sides, { prefer: 'folder' }, 'branch')
    moves.push({ before: tree, after: draft, at: step.createdAt })
    tree = draft
  }
  return { tree, moves }
}
