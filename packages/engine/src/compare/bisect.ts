import {
  AnabranchError,
  type BisectFinding,
  type BranchRecord,
  hasFiles,
  hasPassed,
  type StartBisect,
  type StepRecord,
} from '@anabranch/core'
import { noFilesAt, type Records, resolveBranch, resolveStep } from '@anabranch/graph'
import { type Checker, type CheckTask, planCheck } from './checker.ts'
import type { CompareDeps } from './compare.ts'

function stepsToSearch(records: Records, branch: BranchRecord, from: string | undefined): StepRecord[] {
  const history = records.history.path(branch.head).map(({ record }) => record)
  const start = from === undefined ? undefined : resolveStep(records, from)
  if (start && history[start.depth - 1]?.id !== start.id) {
    throw new AnabranchError('not-in-history', `"${start.name}" does not lead to branch ${branch.number}.`, {
      hint: `List its steps with \`anabranch log ${branch.id}\`.`,
    })
  }
  // A reply that only calls tools has its parent's files, and no node in the graph to carry a mark.
  const counts = ({ id, detail }: StepRecord) =>
    !detail.silent || [start?.id, branch.forkedFrom, branch.head].includes(id)
  const steps = history.slice(start ? start.depth - 1 : 0).filter((step) => hasFiles(step) && counts(step))
  if (steps.length === 0) throw noFilesAt(records.store.steps.get(branch.head))
  return steps
}

/** Splits steps wherever the tracked files change. */
function stretchesOf(steps: readonly StepRecord[]): StepRecord[][] {
  const stretches: StepRecord[][] = []
  for (const step of steps) {
    const stretch = stretches.at(-1)
    if (stretch?.[0]?.tree === step.tree) stretch.push(step)
    else stretches.push([step])
  }
  return stretches
}

/** Every place strictly between two, the widest gaps first, and of equal ones the latest. */
function* spreadBetween(first: number, last: number): Generator<number> {
  const gaps: [number, number][] = [[first, last]]
  for (const [from, to] of gaps) {
    if (to - from < 2) continue
    const middle = Math.floor((from + to) / 2)
    yield middle
    gaps.push([middle, to], [from, middle])
  }
}

/** Checks the last step, then the `candidates` until one passes, and then divides what follows, `atOnce` places at a time. */
async function search(
  steps: readonly StepRecord[],
  candidates: Iterable<number>,
  check: Checker,
  atOnce: number,
) {
  async function probe(at: number) {
    const step = steps[at] as StepRecord
    return { at, step: step.id, check: await check(step) }
  }

  let bad = await probe(steps.length - 1)
  if (hasPassed(bad.check)) return { ...bad, kind: 'passes-at-head' as const }

  const failed = [bad]
  let good = -1
  for (const at of candidates) {
    const tried = await probe(at)
    if (hasPassed(tried.check)) {
      good = at
      break
    }
    failed.push(tried)
  }
  for (const each of failed) if (each.at > good && each.at < bad.at) bad = each
  while (bad.at - good > 1) {
    const parts = Math.min(atOnce + 1, bad.at - good)
    const guesses = Array.from(
      { length: parts - 1 },
      (_, index) => good + Math.floor(((bad.at - good) * (index + 1)) / parts),
    )
    const probes = guesses.map(probe)
    await Promise.allSettled(probes)
    const tried = await Promise.all(probes)
    good = tried.findLast(({ check }) => hasPassed(check))?.at ?? good
    bad = tried.find(({ at }) => at > good) ?? bad
  }
  return { ...bad, kind: good < 0 ? ('fails-at-start' as const) : ('broke' as const) }
}

/** Finds the stretch by its last step, when its installs are done, and then the step within it. */
async function findBreak(
  stretches: readonly StepRecord[][],
  likelyGood: readonly number[],
  check: Checker,
  atOnce: number,
): Promise<BisectFinding> {
  const ends = stretches.flatMap((stretch) => stretch.slice(-1))
  // The latest likely place comes first, so that it finds the latest breakage and not one that was mended long ago.
  const likely = likelyGood.filter((at) => at >= 0).sort((a, b) => b - a)
  const candidates = new Set([...likely, 0, ...spreadBetween(0, ends.length - 1)])
  const { at, ...coarse } = await search(ends, candidates, check, atOnce)
  if (coarse.kind === 'passes-at-head') return coarse
  const fine = await search(stretches[at] ?? [], [0], check, atOnce)
  return { kind: fine.kind === 'broke' ? 'broke' : coarse.kind, step: fine.step, check: fine.check }
}

/** Looks for the step whose files made a check fail. No model is asked, and no branch changes. */
export function planBisect(deps: CompareDeps, given: string, request: StartBisect): CheckTask {
  const branch = resolveBranch(deps, given)
  const plan = planCheck(deps, branch.run, branch, request)
  const stretches = stretchesOf(stepsToSearch(deps, branch, request.from))

  const recorded = deps.store.checks.byStep(branch.run)
  function passedBefore({ id }: StepRecord) {
    const earlier = recorded.get(id)?.find(({ command }) => command === plan.command)
    return earlier !== undefined && hasPassed(earlier)
  }
  const likelyGood = [
    stretches.findLastIndex((stretch) => stretch.some(passedBefore)),
    stretches.findIndex((stretch) => stretch.some(({ id }) => id === branch.forkedFrom)),
  ]

  const atOnce = Math.ceil((deps.commands.checksAtOnce(branch) ?? 1) / plan.repeat)

  return {
    subject: { run: branch.run, kind: 'bisect', branch: branch.id, pending: [] },
    plan,
    work: (check) => findBreak(stretches, likelyGood, check, atOnce),
  }
}
