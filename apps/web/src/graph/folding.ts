import { isEditedResult, type Step, type StepId } from '@anabranch/core'
import { isReadOnly, outcomeOf, runsChecks } from '../ui/step-work.ts'
import { forkPointsOf } from './fork-points.ts'

/** A shorter stretch is quicker to read than to open. */
const SHORTEST_FOLD = 8
/** In a lane with more nodes than this, even short runs of reads and searches get a fold of their own. */
const LONG_LANE = 40
const SHORTEST_READ_FOLD = 4

export interface Folding {
  /** What was recorded by then is folded. What comes later stays open, so that appending moves nothing. */
  readonly until: number
  /** Steps that the user folded or opened by hand. */
  readonly byHand: ReadonlyMap<StepId, boolean>
}

/** What one node stands for: a single step, or a folded stretch. */
export interface Group {
  readonly steps: readonly Step[]
  /** On the first step of an open stretch that could be folded: all of that stretch. */
  readonly stretch?: readonly Step[]
}

/** Steps that fold together, if there are at least `shortest` of them. */
interface Stretch {
  readonly steps: Step[]
  readonly shortest: number
}

/** A step that a person may be looking for. */
export const isLandmark = (step: Step) =>
  (step.kind !== 'tool' && step.kind !== 'reply') ||
  isEditedResult(step) ||
  Boolean(step.detail.final || step.bookmarked || step.alias || step.check)

/** Splits a list wherever `test` changes its answer. */
function runsOf<T>(items: readonly T[], test: (item: T) => boolean): { passes: boolean; items: T[] }[] {
  const runs: { passes: boolean; items: T[] }[] = []
  for (const item of items) {
    const passes = test(item)
    const run = runs.at(-1)
    if (run?.passes === passes) run.items.push(item)
    else runs.push({ passes, items: [item] })
  }
  return runs
}

/** The fork points, and each test that ended otherwise than the one before. */
function turningPoints(steps: readonly Step[]): Set<StepId> {
  const turns = new Set(forkPointsOf(steps, false).keys())
  let last: string | undefined
  for (const step of steps) {
    const outcome = runsChecks(step) ? outcomeOf(step) : undefined
    if (outcome && outcome !== last) turns.add(step.id)
    last = outcome ?? last
  }
  return turns
}

/** Sets the longer runs of reading and searching apart from the work around them. */
function byActivity(steps: Step[]): Stretch[] {
  const stretches: Stretch[] = []
  for (const { passes, items } of runsOf(steps, (step) => step.kind === 'reply' || isReadOnly(step))) {
    const last = stretches.at(-1)
    const isExploring = passes && items.filter(isReadOnly).length >= SHORTEST_READ_FOLD
    if (!isExploring && last?.shortest === SHORTEST_FOLD) for (const step of items) last.steps.push(step)
    else stretches.push({ steps: items, shortest: isExploring ? SHORTEST_READ_FOLD : SHORTEST_FOLD })
  }
  return stretches
}

/** `edgeSources` are the steps that an edge leaves from, and `forkPoints` those that are marked now. */
export function groupSteps(
  steps: readonly Step[],
  edgeSources: ReadonlySet<StepId>,
  forkPoints: ReadonlyMap<StepId, unknown>,
  { until, byHand }: Folding,
): Group[] {
  // Only what was there at the time shapes the folds, since a later pass or failure would move them.
  const old = steps.slice(0, steps.findLastIndex((step) => step.createdAt <= until) + 1)
  const turns = turningPoints(old)
  const isFolded = (step: Step) => byHand.get(step.id) ?? step.createdAt <= until
  const mayFold = (step: Step) =>
    !isLandmark(step) &&
    !edgeSources.has(step.id) &&
    !turns.has(step.id) &&
    (isFolded(step) || !forkPoints.has(step.id))
  const stretchesIn = (part: readonly Step[], isLong: boolean) =>
    runsOf(part, mayFold).flatMap(({ passes, items }): Stretch[] =>
      passes && isLong ? byActivity(items) : [{ steps: items, shortest: passes ? SHORTEST_FOLD : Infinity }],
    )

  const groups: Group[] = []
  for (const stretch of [
    ...stretchesIn(old, old.length > LONG_LANE),
    ...stretchesIn(steps.slice(old.length), false),
  ]) {
    let offersFold = stretch.steps.length >= stretch.shortest
    for (const part of runsOf(stretch.steps, isFolded)) {
      if (part.passes && part.items.length >= stretch.shortest) {
        groups.push({ steps: part.items })
        continue
      }
      for (const step of part.items) {
        groups.push({ steps: [step], stretch: offersFold ? stretch.steps : undefined })
        offersFold = false
      }
    }
  }
  return groups
}
