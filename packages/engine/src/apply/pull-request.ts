import { type BranchRecord, counted, headline, type Result, type StepRecord } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { type Redact, type Turn, withoutQuestions } from './commit-message.ts'
import { stepsUpTo } from './work.ts'

const MOST_APPROACHES = 12
const MOST_CHARACTERS = 30_000

type Check = NonNullable<Result['check']>

const code = (text: string) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``)

function describeCheck({ command, runs, passes }: Check): string {
  const outcome = runs > 1 ? `passed ${passes} of ${runs} runs` : passes === runs ? 'passed' : 'failed'
  return `${code(command)} ${outcome}`
}

/** The latest judge's reason for each branch that it ranked, by number. */
function judgements(branches: readonly BranchRecord[]) {
  const ranked = branches
    .filter(({ options }) => options.schema?.title === 'Judgement')
    .sort((a, b) => a.createdAt - b.createdAt)
    .flatMap(({ result }) =>
      Object.entries((result?.output as { ranking?: object } | undefined)?.ranking ?? {}),
    )
  return new Map<string, { rank: number; reason: string }>(ranked)
}

/** Only what the record shows. Where it shows no reason, none is made up. */
function whyNotChosen(
  { store }: Records,
  { result, head, status }: BranchRecord,
  judged?: { rank: number; reason: string },
) {
  const [check = result?.check] = store.checks.ofStep(store.steps.get(head))
  const reasons = [
    !result &&
      (status === 'stopped' || status === 'interrupted' ? 'It was stopped.' : 'It had not finished.'),
    check && `${describeCheck(check)}.`,
    result?.verdict === 'blocked' && 'It was blocked.',
    result?.verdict === 'failed' &&
      !(check && check.passes < check.runs) &&
      `It failed${result.reason ? `: ${result.reason.message}` : '.'}`,
    judged && `A model ranked it ${judged.rank}: ${judged.reason}`,
    result?.verdict === 'done' && !judged && 'It finished, and was not chosen.',
  ]
  return reasons.filter(Boolean).join(' ')
}

/** The branches that went another way from a point where this work forked. */
async function otherApproaches(records: Records, head: StepRecord, redact: Redact): Promise<string[]> {
  const { steps } = await stepsUpTo(records, [head])
  const used = new Set([...steps.values()].map(({ branch }) => branch))
  const all = records.store.branches.ofRun(head.run).filter(({ hidden }) => !hidden)
  const forkPoints = new Set(all.filter(({ id }) => used.has(id)).map(({ forkedFrom }) => forkedFrom))
  const judged = judgements(all)
  const alternatives = all.filter(
    ({ id, forkedFrom, origin, changes, result }) =>
      !used.has(id) &&
      forkedFrom !== null &&
      forkPoints.has(forkedFrom) &&
      origin !== 'engine' &&
      // One that finished and changed nothing was a question.
      (Boolean(changes?.files) || result?.verdict !== 'done'),
  )
  const listed = alternatives.slice(0, MOST_APPROACHES)
  const texts = listed.flatMap((branch) => {
    const { label, changes, result, number } = branch
    const size = changes?.files
      ? ` (${counted(changes.files, 'file')}, +${changes.added} -${changes.removed})`
      : ''
    return [
      `**${label}**${size}: ${whyNotChosen(records, branch, judged.get(number))}`,
      result?.summary ?? '',
    ]
  })
  const short = (await redact(texts)).map((text) => headline(text.replace(/\s+/g, ' '), 600))
  const lines = listed.map((_, at) => `- ${short[2 * at]}\n  ${short[2 * at + 1]}`.trimEnd())
  return alternatives.length > lines.length
    ? [...lines, `- And ${alternatives.length - lines.length} more.`]
    : lines
}

/** The result, the check, and what else was tried. */
export async function describePullRequest(
  records: Records,
  step: StepRecord,
  turns: readonly Turn[],
  redact: Redact,
) {
  const [check] = records.store.checks.ofStep(step)
  const result = [...new Set(turns.map(({ task, summary }) => withoutQuestions(summary) || task))].join(
    '\n\n',
  )
  const others = await otherApproaches(records, step, redact)
  const [checked] = await redact([
    check ? `${describeCheck(check)} on the branch's files.` : 'No check was run on these files.',
  ])
  return [
    result !== '' && `## Result\n\n${result.slice(0, MOST_CHARACTERS)}`,
    `## Check\n\n${checked}`,
    others.length > 0 && `## Other approaches\n\n${others.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n')
}
