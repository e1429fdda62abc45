import { kindOfTool, latestChecks, type Step, type StepWork } from '@anabranch/core'
import { shortenPath, splitPath } from './paths.ts'

type Described = Pick<Step, 'kind' | 'name' | 'detail'>

/** Steps never change, and every new step has the whole run looked at again. */
function cached<Input extends object, Value>(compute: (step: Input) => Value): (step: Input) => Value {
  const known = new WeakMap<Input, Value>()
  return (step) => {
    if (!known.has(step)) known.set(step, compute(step))
    return known.get(step) as Value
  }
}

/** A name that repeats along a history is numbered. */
const unnumbered = (name: string) => name.replace(/ \(\d+\)$/, '')

/** A step that was recorded without its work has only its name to go by. */
export const workOf = cached(({ kind: stepKind, name, detail }: Described): StepWork | undefined => {
  if (detail.work || stepKind !== 'tool') return detail.work
  const kind = kindOfTool(detail.tool ?? '')
  const text = unnumbered(name)
  const rest = text.slice(text.indexOf(' ') + 1)
  if (!kind || text === detail.tool) return undefined
  if (kind === 'command') return { kind, subject: text.startsWith(`${detail.tool} `) ? rest : text }
  return kind === 'search' ? { kind, subject: text } : { kind, paths: [rest] }
})

const VERBS = { read: 'Read', write: 'Write', edit: 'Edit', search: '', command: '' }

/** What a step is called on screen: as its name, but whole, and worded alike for every agent. */
export function labelOf(step: Described & Pick<Step, 'alias'>): string {
  const work = workOf(step)
  const subject = work?.paths ? `${VERBS[work.kind]} ${work.paths.join(', ')}` : work?.subject
  return step.alias ?? (subject || step.detail.title || step.name)
}

/** No longer than this, a path in a command says more whole than its shortening would save. */
const SHORT_PATH = 12
const PATHS = /(?<=^| )[\w@.~/-]*\/[\w@./-]+(?= |$)/g

/** A label for about `room` characters: a leading `cd` goes first, and then the middles of paths. */
export function shortLabel(step: Described & Pick<Step, 'alias'>, room: number): string {
  const whole = labelOf(step)
  const work = workOf(step)
  if (whole.length <= room || !work || step.alias) return whole
  if (work.paths)
    return `${VERBS[work.kind]} ${work.paths.map((path) => shortenPath(path, room - 6)).join(', ')}`
  const command = whole.replace(/^cd \S+ && /, '… ')
  const excess = Math.ceil((command.length - room) / (command.match(PATHS)?.length ?? 1))
  return command.replace(PATHS, (path) =>
    shortenPath(path, Math.max(SHORT_PATH, path.length - excess, splitPath(path)[1].length + 2)),
  )
}

/** The lines that a step changed, if it changed any file. */
export function linesChanged(step: Step): { added: number; removed: number } | undefined {
  const { changes, work } = step.detail
  if (changes) return changes.files > 0 ? changes : undefined
  return work?.lines
}

export function isEdit(step: Step): boolean {
  const { changes, imported, failed, notRun } = step.detail
  const kind = workOf(step)?.kind
  if (changes || !imported) return linesChanged(step) !== undefined
  return (kind === 'edit' || kind === 'write') && !failed && !notRun
}

const LAUNCHERS = /^(?:(?:\w+=\S*|npx|bunx|time|timeout \w+|\w+ (?:run|exec)|python3? -m)\s+)*/
const CHECKERS =
  /^(?:\S*\/)?(?:vitest|jest|mocha|pytest|unittest|rspec|phpunit|ctest|tox|tsc|tsgo|eslint|biome|ruff|mypy|playwright test|node --test|(?:test|check|lint|typecheck|build)(?:[:.]\S+)?(?! -\w ))(?:\s|$)/
const TASKS =
  /^(?:\.\/)?(?:npm|pnpm|yarn|bun|deno|cargo|go|make|just|mvnw?|gradlew?|dotnet|mix|swift)\s(?:.*\s)?(?:test|check|lint|typecheck|build|clippy|vet|verify)\b/
const LOOKERS =
  /^(?:cd|ls|cat|head|tail|wc|find|grep|rg|tree|pwd|nl|sort|uniq|sed -n|git (?:status|diff|log|show|grep))(?:\s|$)/

/** What a command is for, going by the programs in it. */
const purposeOf = cached((step: Step): 'check' | 'look' | undefined => {
  const work = workOf(step)
  if (work?.kind !== 'command') return undefined
  const parts = (work.subject ?? '')
    .replace(/"[^"]*"|'[^']*'/g, '""')
    .split(/&&|[;|]+/)
    .map((part) => part.trim())
  if (parts.every((part) => LOOKERS.test(part))) return 'look'
  const isCheck = (part: string) => TASKS.test(part) || CHECKERS.test(part.replace(LAUNCHERS, ''))
  return work.tests || parts.some(isCheck) ? 'check' : undefined
})

/** A command that runs tests, a linter or a build. */
export const runsChecks = (step: Step) => purposeOf(step) === 'check'

/** The step only read or searched. */
export function isReadOnly(step: Step): boolean {
  const kind = workOf(step)?.kind
  return !isEdit(step) && (kind === 'read' || kind === 'search' || purposeOf(step) === 'look')
}

/** `grep` exits with 1 when it finds nothing. */
export const foundNothing = (step: Step) =>
  step.detail.badge === 'exit 1' &&
  purposeOf(step) === 'look' &&
  /(?:^|[|&;] *)(?:git )?(?:grep|rg) /.test(workOf(step)?.subject ?? '')

/** Only a test or a check can pass. Any call can fail. */
export const outcomeOf = cached((step: Step): 'passed' | 'failed' | undefined => {
  const { failed, notRun, badge } = step.detail
  if (step.check)
    return latestChecks([step]).every(({ passes, runs }) => passes === runs) ? 'passed' : 'failed'
  if (notRun || foundNothing(step)) return undefined
  if (failed) return 'failed'
  if (!runsChecks(step) || badge) return undefined
  const { tests, subject = '' } = workOf(step) as StepWork
  if (tests) return tests.failed > 0 ? 'failed' : 'passed'
  // After a pipe, the exit status is another program's.
  return /[|;]/.test(subject) ? undefined : 'passed'
})
