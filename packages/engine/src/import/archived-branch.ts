import { type BranchId, type BranchRecord, isActive, type StepId } from '@anabranch/core'
import { derivedId, type Records } from '@anabranch/graph'
import type { RecordValues } from '../archive/format.ts'
import type { ImportsDeps } from './feature.ts'

/** An older archive does not say which step a result is for. Edits and merges may have followed it. */
function endOfTurn({ store }: Records, { id, head, result }: BranchRecord): StepId | undefined {
  for (const step of result ? store.steps.ancestry(head) : []) {
    if (step.kind !== 'edit' && step.kind !== 'merge')
      return step.detail.final && step.branch === id ? step.id : undefined
  }
  return undefined
}

/**
 * Adds a branch, or moves one that the store has to the archive's newer head. Where both sides went on,
 * the archive's side becomes a fork. Returns whether a branch was made that can be seen.
 */
export function addArchivedBranch(
  deps: ImportsDeps,
  { resultStep, ...given }: RecordValues['branch'],
  newSteps: ReadonlySet<StepId | null>,
): boolean {
  const { branches, steps } = deps.store
  const atWork = isActive(given) || given.status === 'waiting' || given.status === 'interrupted'
  const branch: BranchRecord = { ...given, approval: null, status: atWork ? 'stopped' : given.status }
  const local = branches.find(branch.id)
  const judged =
    resultStep && steps.find(resultStep)?.run === branch.run ? resultStep : endOfTurn(deps, branch)
  if (!local) return add(deps, branch, judged)
  if (branch.hidden || !newSteps.has(branch.head)) return false

  let shared: StepId | null = branch.head
  while (shared && newSteps.has(shared)) shared = steps.get(shared).parent
  const { head, status, result, settings, changes, activeMs, inbox, inFlight } = branch
  // An earlier import may have made the fork already.
  const behind = [local, ...branches.childrenOf(local).filter(({ origin }) => origin === 'import')].find(
    (candidate) => candidate.head === shared && !candidate.hidden && !isActive(candidate),
  )
  if (behind) {
    deps.importer.moveBranch(behind, {
      head,
      status,
      result,
      settings,
      changes,
      activeMs,
      inbox,
      inFlight,
      approval: null,
    })
    if (judged) deps.importer.moveResult(behind.id, judged)
    return false
  }
  const id = derivedId<BranchId>('b', head)
  const fork = { id, parent: local.id, forkedFrom: shared, label: `${branch.label} (imported)` }
  return add(deps, { ...branch, ...fork, origin: 'import', call: null, instruction: null }, judged)
}

function add(deps: ImportsDeps, branch: BranchRecord, judged: StepId | undefined): boolean {
  const { addBranch, takeNumber, reserveNumber, moveResult } = deps.importer
  const parent = branch.parent ? deps.store.branches.find(branch.parent) : undefined
  const isUnderParent = !parent || branch.number.startsWith(`${parent.number}.`)
  const keepsNumber = (isUnderParent && reserveNumber(branch.run, branch.number)) || branch.hidden
  const number = keepsNumber ? branch.number : takeNumber(branch.run, parent?.id ?? null)
  addBranch({ ...branch, number })
  if (judged) moveResult(branch.id, judged)
  return !branch.hidden
}
