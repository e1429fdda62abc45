import { counted, isEditedResult, type Step, type StepId } from '@anabranch/core'

/** A shorter stretch is quicker to read than to open. */
const SHORTEST_FOLD = 8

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

/** `edgeSources` are the steps that an edge leaves from. */
export function groupSteps(
  steps: readonly Step[],
  edgeSources: ReadonlySet<StepId>,
  folding: Folding,
): Group[] {
  const isFolded = (step: Step) => folding.byHand.get(step.id) ?? step.createdAt <= folding.until
  const groups: Group[] = []
  for (const stretch of runsOf(steps, (step) => !isLandmark(step) && !edgeSources.has(step.id))) {
    let offersFold = stretch.passes && stretch.items.length >= SHORTEST_FOLD
    for (const part of runsOf(stretch.items, (step) => stretch.passes && isFolded(step))) {
      if (part.passes && part.items.length >= SHORTEST_FOLD) {
        groups.push({ steps: part.items })
        continue
      }
      for (const step of part.items) {
        groups.push({ steps: [step], stretch: offersFold ? stretch.items : undefined })
        offersFold = false
      }
    }
  }
  return groups
}

const WORK = new Map<string | undefined, string>([
  ['read_file', 'read'],
  ['glob', 'search'],
  ['grep', 'search'],
  ['write_file', 'edit'],
  ['edit_file', 'edit'],
  ['bash', 'command'],
])

/** "9 reads, 3 edits": the two commonest kinds of work in a fold. */
export function foldTitle(steps: readonly Step[]): string {
  const counts = new Map<string, number>()
  for (const step of steps) {
    const work = step.kind === 'reply' ? 'note' : (WORK.get(step.detail.tool) ?? 'call')
    counts.set(work, (counts.get(work) ?? 0) + 1)
  }
  if (counts.size > 1) counts.delete('note')
  if (counts.size === 1 && counts.has('read')) return `Read ${counted(counts.get('read') ?? 0, 'file')}`
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 2)
    .map(([work, count]) => counted(count, work, work === 'search' ? 'searches' : undefined))
    .join(', ')
}
