import { counted, headline, type Verdict } from '@anabranch/core'
import { CHANGES, type Change } from './changes.ts'
import { MONEY_PATH } from './project.ts'
import { readTestReport, TEST_COMMAND, type TestReport } from './test-report.ts'

export const DEMO_TASK = 'Read this project, run its tests, and sum up how it works.'

export const DEMO_FORKS: { label: string; prompt: string }[] = CHANGES.map(({ label, prompt }) => ({
  label,
  prompt,
}))

export interface Call {
  readonly name: string
  readonly input: Record<string, unknown>
}

/** One reply. */
export interface Move {
  readonly text: string
  readonly calls: readonly Call[]
}

export interface Answer {
  readonly text: string
  readonly failed: boolean
}

/** Yields replies, is given the answers to their calls, and returns the last reply. */
export type Script<Ending = Move> = Generator<Move, Ending, readonly Answer[]>

const read = (path: string): Call => ({ name: 'read_file', input: { path } })

const plainly = (text: string): Move => ({ text, calls: [] })

const finish = (verdict: Verdict, text: string, summary: string): Move => ({
  text,
  calls: [{ name: 'finish', input: { verdict, summary } }],
})

const blockedBy = (problem: string, answer: Answer) =>
  finish(
    'blocked',
    'My script has no way on from here.',
    `${problem} The tool said: ${headline(answer.text, 200)}`,
  )

function* ask(text: string, call: Call): Script<Answer> {
  const [answer] = yield { text, calls: [call] }
  if (!answer) throw new Error(`The demo's call of ${call.name} has no answer.`)
  return answer
}

function describeReport({ passed, failed, failures }: TestReport): string {
  if (failed === 0) return `${counted(passed, 'test passes', 'tests pass')}, and none fails.`
  const names = failures.length > 0 ? `: ${failures.map((name) => `"${name}"`).join(', ')}` : ''
  return `${failed} of ${counted(passed + failed, 'test')} ${failed === 1 ? 'fails' : 'fail'}${names}.`
}

/** Runs the tests, and lets `conclude` end the script if they gave a result. */
function* runTests(text: string, conclude: (report: TestReport) => Move): Script {
  const answer = yield* ask(text, { name: 'bash', input: { command: TEST_COMMAND } })
  const report = readTestReport(answer.text)
  return report ? conclude(report) : blockedBy('The tests gave no result.', answer)
}

function describeModule(path: string, source: Answer | undefined): string {
  if (!source || source.failed) return `- \`${path}\` could not be read.`
  const names = [...source.text.matchAll(/export function (\w+)/g)].map(([, name]) => `\`${name}\``)
  return `- \`${path}\` exports ${new Intl.ListFormat('en').format(names) || 'no function'}.`
}

function* overview(): Script {
  yield* ask('I will start with the layout of the project.', { name: 'glob', input: { pattern: '**/*' } })
  const modules = [MONEY_PATH, 'src/ledger.js']
  const [readme, ...sources] = yield {
    text: 'Next I will read the README and the source.',
    calls: ['README.md', ...modules].map(read),
  }
  const purpose = readme?.text.includes('shared expenses')
    ? "Tally splits a group's shared expenses and works out who owes whom."
    : 'Here is what I found.'
  const parts = modules.map((path, index) => describeModule(path, sources[index])).join('\n')
  return yield* runTests('Now the tests, to see where things stand.', (report) =>
    plainly(`${purpose}\n\n${parts}\n\n${describeReport(report)} Fork any step to try a change.`),
  )
}

/** It looks before it writes, so it can start again on any files, its own half-done work included. */
function* makeChange(change: Change): Script {
  const source = yield* ask(`First I will look at \`${change.target}\` as it stands.`, read(MONEY_PATH))
  if (source.failed) return blockedBy(`I could not read ${MONEY_PATH}.`, source)
  const alreadyMade = source.text.includes(change.trace)
  if (!alreadyMade) {
    const input = { path: MONEY_PATH, old_string: change.before, new_string: change.after }
    const edit = yield* ask(change.plan, { name: 'edit_file', input })
    if (edit.failed)
      return blockedBy(`My scripted edit of \`${change.target}\` does not apply to these files.`, edit)
  }
  const preface = alreadyMade ? 'That change is already here, so I will not make it again. ' : ''
  if (change.test) {
    const { path, content, intro } = change.test
    const written = yield* ask(preface + intro, { name: 'write_file', input: { path, content } })
    if (written.failed) return blockedBy(`I could not write ${path}.`, written)
  }
  return yield* runTests(`${change.test ? '' : preface}Now I will run all the tests.`, (report) => {
    if (report.failed === 0) return plainly(`${change.outcome} ${describeReport(report)}`)
    const cause =
      change.breaks && report.failures.includes(change.breaks.test) ? ` ${change.breaks.because}` : ''
    return finish(
      'failed',
      'The tests do not pass, so I cannot call this done.',
      describeReport(report) + cause,
    )
  })
}

const UNSCRIPTED = plainly(
  [
    'I am a scripted demo, not a model, and I have no script for that prompt.',
    'To ask anything you like, connect a model: open Settings, or set `ANTHROPIC_API_KEY` and start Anabranch again.',
    'These are the prompts that I can follow:',
    DEMO_FORKS.map(({ prompt }) => `- ${prompt}`).join('\n'),
  ].join('\n\n'),
)

const wordsOf = (text: string) => text.toLowerCase().replace(/\W+/g, ' ').trim()

/** The script for a prompt, whatever its case and punctuation, or else the reply that says there is none. */
export function scriptFor(prompt: string): (() => Script) | Move {
  const asked = wordsOf(prompt)
  const change = CHANGES.find((candidate) => asked.includes(wordsOf(candidate.prompt)))
  if (change) return () => makeChange(change)
  return asked.includes(wordsOf(DEMO_TASK)) ? overview : UNSCRIPTED
}
