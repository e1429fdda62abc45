import { latestChecks, ownCommands, splitChecks } from './checks.ts'
import type { StepId } from './ids.ts'
import type { Branch } from './schemas/branch.ts'
import type { CheckOutcome } from './schemas/outcomes.ts'
import type { Run } from './schemas/run.ts'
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
  /** The check that it is ranked by, on the files that it has now. */
  check: CheckOutcome | undefined
  otherChecks: readonly CheckOutcome[]
}

export interface Comparison {
  columns: readonly ComparisonColumn[]
  /** The last step that all of them come from. Without one, they share only the run's first files. */
  forkPoint: Step | undefined
  forkPointChecks: readonly CheckOutcome[]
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

export function compareSides(
  run: Run,
  steps: ReadonlyMap<StepId, Step>,
  sides: readonly Pick<ComparisonColumn, 'branch' | 'head'>[],
): Comparison {
  const paths = sides.map(({ branch, head }) => {
    const path = ancestry(steps, head)
    const atEnd = branch.result?.filesChangedSince ? undefined : branch.result?.check
    const checks = latestChecks([...lastUnchanged(path).reverse(), { check: atEnd }])
    return { branch, head, path, checks, own: ownCommands(run, branch) }
  })
  // Branches with no check of their own are all measured by one command.
  const common = [
    ...paths.flatMap(({ own }) => own),
    ...paths.flatMap(({ checks }) => checks[0]?.command ?? []),
  ].slice(0, 1)
  const shared = sharedLength(paths.map(({ path }) => path))
  const columns = paths.map(({ branch, head, path, checks, own }) => {
    const unchanged = lastUnchanged(path)
    const repeats = sides.some(({ branch: other }) => other !== branch && other.label === branch.label)
    return {
      branch,
      name: repeats ? `${branch.label} (${branch.number})` : branch.label,
      head,
      steps: path.slice(shared),
      filesAt: unchanged[0] ?? head,
      ...splitChecks(checks, own.length > 0 ? own : common),
    }
  })
  const history = paths[0]?.path.slice(0, shared) ?? []
  const forkPoint = history.at(-1)
  const firstWithFiles = columns.flatMap(({ steps }) => steps.find((step) => !step.detail.imported) ?? [])[0]
  return {
    columns,
    forkPoint,
    forkPointChecks: latestChecks(lastUnchanged(history).reverse()),
    filesFrom: forkPoint?.detail.imported ? firstWithFiles : forkPoint,
  }
}
