import type { StepId } from './ids.ts'
import type { Branch } from './schemas/branch.ts'
import type { CheckOutcome } from './schemas/outcomes.ts'
import type { Step } from './schemas/step.ts'

export interface ComparisonColumn {
  branch: Branch
  /** Its label, with its number where labels repeat. */
  name: string
  head: Step
  /** Since the fork point, oldest first. */
  steps: readonly Step[]
  /** The step since which its files have stayed the same, so that they load once per change. */
  filesAt: Step
  /** The latest check of the files that it has now. */
  check: CheckOutcome | undefined
}

export interface Comparison {
  columns: readonly ComparisonColumn[]
  /** The last step that all of them come from. Without one, they share only the run's first files. */
  forkPoint: Step | undefined
  forkPointCheck: CheckOutcome | undefined
  /** What the files are compared with. Imported steps hold none, so there it is the first step that does. */
  filesFrom: Step | undefined
}

/** From the first step on, through the step whose files a fresh agent was given. */
function ancestry(steps: ReadonlyMap<StepId, Step>, head: Step): Step[] {
  const path: Step[] = []
  for (let step: Step | undefined = head; step; ) {
    path.push(step)
    const before: Step['parent'] = step.parent ?? step.base
    step = before ? steps.get(before) : undefined
  }
  return path.reverse()
}

function sharedLength([first = [], ...others]: readonly Step[][]): number {
  const firstDifferent = first.findIndex((step, at) => others.some((path) => path[at]?.id !== step.id))
  return firstDifferent === -1 ? first.length : firstDifferent
}

/** The steps at the end of a path that all have its last files. */
const lastUnchanged = (path: readonly Step[]) =>
  path.slice(path.findLastIndex((step) => step.tree !== path.at(-1)?.tree) + 1)

const latestCheck = (steps: readonly Step[]) => steps.findLast((step) => step.check)?.check

/** A side's own `check` counts where no step with its last files has one. */
export function compareSides(
  steps: ReadonlyMap<StepId, Step>,
  sides: readonly Pick<ComparisonColumn, 'branch' | 'head' | 'check'>[],
): Comparison {
  const paths = sides.map((side) => ({ ...side, path: ancestry(steps, side.head) }))
  const shared = sharedLength(paths.map(({ path }) => path))
  const columns = paths.map(({ branch, head, check, path }) => {
    const unchanged = lastUnchanged(path)
    const repeats = sides.some(({ branch: other }) => other !== branch && other.label === branch.label)
    return {
      branch,
      name: repeats ? `${branch.label} (${branch.number})` : branch.label,
      head,
      steps: path.slice(shared),
      filesAt: unchanged[0] ?? head,
      check: latestCheck(unchanged) ?? check,
    }
  })
  const history = paths[0]?.path.slice(0, shared) ?? []
  const forkPoint = history.at(-1)
  const firstWithFiles = columns.flatMap(({ steps }) => steps.find((step) => !step.detail.imported) ?? [])[0]
  return {
    columns,
    forkPoint,
    forkPointCheck: latestCheck(lastUnchanged(history)),
    filesFrom: forkPoint?.detail.imported ? firstWithFiles : forkPoint,
  }
}
