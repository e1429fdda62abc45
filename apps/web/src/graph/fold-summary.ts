import { counted, type Step } from '@anabranch/core'
import { commonFolder, shortenPath, splitPath } from '../ui/paths.ts'
import { isEdit, isReadOnly, linesChanged, outcomeOf, runsChecks, workOf } from '../ui/step-work.ts'

interface FoldSummary {
  title: string
  /** The fold holds a failure with no passing test after it. */
  failing: boolean
  added: number
  removed: number
}

const times = (count: number) => (count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`)

const pathsIn = (steps: readonly Step[]) => [...new Set(steps.flatMap((step) => workOf(step)?.paths ?? []))]

/** Names one or two files, and counts more. `room` is for the folder's name. */
function filesIn(paths: readonly string[], room: number): string {
  if (paths.length === 0) return 'files'
  if (paths.length === 1 || (paths.length === 2 && room > 0))
    return paths.map((path) => splitPath(path)[1]).join(' and ')
  const folder = room > 0 && commonFolder(paths)
  return `${counted(paths.length, 'file')}${folder ? ` in ${shortenPath(folder, room)}` : ''}`
}

function workIn(calls: readonly Step[], room: number): string {
  const edits = calls.filter(isEdit)
  if (edits.length > 0) {
    const paths = pathsIn(edits)
    return `Edited ${filesIn(paths, room)}${paths.length <= 1 && edits.length > 1 ? ` ${times(edits.length)}` : ''}`
  }
  const ofKind = (kind: string | undefined) => calls.filter((step) => workOf(step)?.kind === kind)
  const read = pathsIn(ofKind('read'))
  const [searches, commands, others] = [
    ofKind('search').length,
    ofKind('command').length,
    ofKind(undefined).length,
  ]
  const parts = [
    read.length > 0 && `Read ${filesIn(read, room)}`,
    searches > 0 && counted(searches, 'search', 'searches'),
    commands > 0 && counted(commands, 'command'),
    others > 0 && counted(others, 'other call'),
  ]
  return parts.filter(Boolean).join(', ') || (calls.length > 0 ? counted(calls.length, 'call') : 'Notes')
}

/** "Edited totals.ts 7 times; tests failed 6 times". With `room`, in characters, it also says where. */
export function describeFold(steps: readonly Step[], room = 0): FoldSummary {
  const calls = steps.filter((step) => step.kind === 'tool')
  const tests = calls.filter((step) => runsChecks(step) && outcomeOf(step))
  const failedTests = tests.filter((step) => outcomeOf(step) === 'failed').length
  const failures = calls.filter((step) => outcomeOf(step) === 'failed')
  const passes = tests.length > 0 && outcomeOf(tests.at(-1) as Step) === 'passed'
  let outcome = passes ? '; tests passed' : ''
  if (failedTests > 0) outcome = `; tests failed ${times(failedTests)}${passes ? ', then passed' : ''}`
  else if (failures.length > 0) outcome += `; ${counted(failures.length, 'call')} failed`
  const sum = (side: 'added' | 'removed') =>
    calls.reduce((lines, step) => lines + (linesChanged(step)?.[side] ?? 0), 0)
  const brief = workIn(calls, 0) + outcome
  const full = workIn(calls, Math.max(0, room - brief.length - 4)) + outcome
  return {
    title: full.length <= room ? full : brief,
    failing: !passes && failures.some((step) => !isReadOnly(step)),
    added: sum('added'),
    removed: sum('removed'),
  }
}
