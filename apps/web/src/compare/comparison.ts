import type { Branch, CheckOutcome, Step } from '@anabranch/core'
import { checkOfHead } from '../data/checks.ts'
import { headOf, type RunGraph } from '../data/run-graph.ts'

export interface Column {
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
  columns: readonly Column[]
  /** The last step that all of them come from. Without one, they share only the run's first files. */
  forkPoint: Step | undefined
  forkPointCheck: CheckOutcome | undefined
  /** What the files are compared with. Imported steps hold none, so there it is the first step that does. */
  filesFrom: Step | undefined
}

/** From the first step on, through the step whose files a fresh agent was given. */
function ancestry({ steps }: Pick<RunGraph, 'steps'>, head: Step): Step[] {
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

export function comparisonOf(graph: Pick<RunGraph, 'steps'>, branches: readonly Branch[]): Comparison {
  const paths = branches.flatMap((branch) => {
    const head = headOf(graph, branch)
    return head ? [{ branch, head, path: ancestry(graph, head) }] : []
  })
  const shared = sharedLength(paths.map(({ path }) => path))
  const columns = paths.map(({ branch, head, path }) => {
    const unchanged = lastUnchanged(path)
    const repeats = branches.some((other) => other !== branch && other.label === branch.label)
    return {
      branch,
      name: repeats ? `${branch.label} (${branch.number})` : branch.label,
      head,
      steps: path.slice(shared),
      filesAt: unchanged[0] ?? head,
      check: latestCheck(unchanged) ?? checkOfHead(graph, branch),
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

/** Branches with one instruction are attempts at the same task. */
export const shareInstruction = (columns: readonly Column[]) =>
  new Set(columns.map(({ branch }) => branch.instruction)).size === 1
