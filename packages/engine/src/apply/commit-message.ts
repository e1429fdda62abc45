import { posix } from 'node:path'
import {
  AnabranchError,
  type BranchRecord,
  counted,
  type Environment,
  type Hash,
  type StepRecord,
  textOf,
} from '@anabranch/core'
import { type Records, runOf } from '@anabranch/graph'
import { changedFiles, type FileChange } from '@anabranch/trees'
import type { ApplyDeps } from './feature.ts'
import { isFolderStep } from './folder-branch.ts'
import { listPaths } from './preview.ts'
import { stepsUpTo } from './work.ts'

const SUBJECT_LENGTH = 72
const MOST_TURNS = 12

export const subjectOf = (message: string) => message.split('\n')[0] ?? ''

/** Takes the text of ignored files out. It must come before any cut, after which a secret is no longer known. */
export type Redact = (texts: readonly string[]) => Promise<readonly string[]>

/** What a person asked for, and what the agent said of it. */
export interface Turn {
  readonly task: string
  readonly summary: string
}

function taskOf({ store, history }: Records, prompt: StepRecord): string {
  const whole = textOf(history.at(prompt.id).content().blocks)
  const given = store.branches.find(prompt.branch)?.instruction?.text
  return given && whole.includes(given) ? given : whole
}

/** The turns since the `delivered` steps that changed any of some files, those of merged branches too. Oldest first. */
export async function turnsBehind(
  records: Records,
  head: StepRecord,
  delivered: readonly StepRecord[],
  changes: readonly FileChange[],
  redact: Redact,
): Promise<Turn[]> {
  const { store, history } = records
  const paths = new Set(changes.map(({ path }) => path))
  const visited = new Set((await stepsUpTo(records, delivered)).steps.keys())
  const turns: { prompt: StepRecord; end: StepRecord; edits: [Hash, Hash][] }[] = []
  async function visit(last: StepRecord) {
    let turn: (typeof turns)[number] | undefined
    const close = () => turn && turns.push(turn)
    for (const { record: step, parent } of history.path(last.id)) {
      if (step.kind === 'prompt' && (!turn || (step.detail.origin !== 'engine' && !step.detail.checkRetry))) {
        close()
        turn = { prompt: step, end: step, edits: [] }
      }
      if (turn && (step.kind === 'reply' || step.kind === 'tool')) turn.end = step
      if (visited.has(step.id)) continue
      visited.add(step.id)
      for (const source of step.merged.map((id) => store.steps.get(id)))
        if (!isFolderStep(records, source)) await visit(source)
      const before = (parent?.record ?? runOf(records, step.run).start).tree
      if (step.kind === 'tool' && step.tree !== before) turn?.edits.push([before, step.tree])
    }
    close()
  }
  await visit(head)
  async function touchesPaths(edits: readonly [Hash, Hash][]) {
    for (const [before, after] of edits)
      if ((await changedFiles(store.objects, before, after)).some(({ path }) => paths.has(path))) return true
    return false
  }
  const latest: Turn[] = []
  for (const { prompt, end, edits } of turns.reverse()) {
    if (latest.length === MOST_TURNS) break
    if (!(await touchesPaths(edits))) continue
    const result = store.branches.resultAt(end.id)
    latest.unshift({
      task: taskOf(records, prompt),
      summary: result?.verdict === 'done' ? result.summary : '',
    })
  }
  const texts = await redact(latest.flatMap(({ task, summary }) => [task, summary]))
  return latest.map((_, at) => ({ task: texts[2 * at] ?? '', summary: texts[2 * at + 1] ?? '' }))
}

/** A text's first sentence, if that is whole, short enough and says something. */
function asSubject(text: string): string | undefined {
  const [first = ''] = text.trim().split(/(?<=[.!?])\s+(?=\p{Lu})|\r?\n/u)
  const subject = first.replace(/^#+\s+|\*\*/g, '').replace(/[.!\s]+$/, '')
  const isAnswer = /^(yes|no|ok(ay)?|sure|thanks|go|do|option|continue|done)\b/i.test(subject)
  const saysEnough = subject.split(/\s+/).length >= 2 || (subject.length >= 6 && /[^\0-\u024f]/.test(subject))
  return saysEnough && !isAnswer && subject.length <= SUBJECT_LENGTH && !/[?:]$/.test(subject)
    ? subject
    : undefined
}

export function subjectFromFiles(changes: readonly FileChange[]): string {
  const verb = changes.every(({ before }) => !before)
    ? 'Add'
    : changes.every(({ after }) => !after)
      ? 'Remove'
      : 'Update'
  const names = [...new Set(changes.map(({ path }) => posix.basename(path).replace(/\s+/g, ' ')))]
  const subjects = [3, 2, 1].map((most) => `${verb} ${listPaths(names, most)}`)
  return (
    subjects.find(({ length }) => length <= SUBJECT_LENGTH) ?? `${verb} ${counted(changes.length, 'file')}`
  )
}

/** A question to the user has no place in a commit. */
export const withoutQuestions = (summary: string) =>
  summary.replace(/(?<=^|[.!?]\s|\n)[^.!?\n]*\?(?=\s|$)/g, '').trim()

/** `commits` are the messages of the agent's own commits that are squashed. */
export function describeChange(
  turns: readonly Turn[],
  commits: readonly string[],
  changes: readonly FileChange[],
) {
  const subjects = new Set(turns.flatMap(({ task, summary }) => asSubject(task) ?? asSubject(summary) ?? []))
  const listed = commits.map(subjectOf)
  const subject =
    [[...subjects].join('; '), listed.join('; '), ...subjects].find(
      ({ length }) => length > 0 && length <= SUBJECT_LENGTH,
    ) ?? subjectFromFiles(changes)
  const summaries = new Set(turns.map(({ summary }) => withoutQuestions(summary)))
  const body = [...summaries, listed.length > 1 ? listed.map((line) => `- ${line}`).join('\n') : '']
  return [subject, ...body.filter((part) => part !== '' && part.replace(/\.$/, '') !== subject)].join('\n\n')
}

export function checkMessage(given: string): string {
  const message = given.replaceAll('\r\n', '\n').replaceAll('\0', '').trim()
  if (message !== '') return message
  throw new AnabranchError('empty-message', 'A commit needs a message.', {
    hint: 'Say what the change does.',
  })
}

interface Question {
  readonly step: StepRecord
  readonly branch: BranchRecord | undefined
  readonly changes: readonly FileChange[]
  /** Subjects of the commits before it. */
  readonly recent: readonly string[]
  readonly environment: Environment | undefined
}

/** A side question, which reads the branch's conversation from the cache and adds no step to it. */
export async function askForMessage(
  deps: ApplyDeps,
  { step, branch, changes, recent, environment }: Question,
) {
  const files = changes.map(
    ({ path, before, after }) => `${path} (${!before ? 'new' : after ? 'edited' : 'deleted'})`,
  )
  const text = [
    `Write the git commit message for the changes to these files, and for nothing else: ${listPaths(files, 100)}.`,
    recent.length > 0 &&
      `These commits come before it. Follow their style, and do not describe them again:\n${recent.join('\n')}`,
    `Give an imperative subject of at most ${SUBJECT_LENGTH} characters, a blank line, and a few lines on what changed and why. Call no tool, and answer with the message alone.`,
  ]
  const question = { after: step.id, text: text.filter(Boolean).join('\n\n') }
  const answer = await deps.drivers.ask(branch ?? deps.store.branches.get(step.branch), question, environment)
  return answer.trim().replace(/^```\w*\n([\s\S]*)\n```$/, '$1')
}
