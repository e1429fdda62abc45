import { AnabranchError, type BranchRecord, type DelegatedTask } from '@anabranch/core'
import type { Delegation } from '@anabranch/graph'

const MAX_ROUNDS = 3

const interview = (tasks: readonly DelegatedTask[]) =>
  `Interview a colleague about some tasks.

You are new here. You will be copied once for each task below, and each copy will know only what you learn now. A colleague knows the project and why these tasks matter, and will answer you.

${tasks.map(({ prompt }, index) => `Task ${index + 1}: ${prompt}`).join('\n\n')}

Do not start on the tasks. Look at the files if that helps, then reply with all your questions in one message.`

const question = (questions: string) =>
  `Answer a newcomer's questions.

They will do some tasks without seeing this conversation. Answer from what you know, and add whatever they would otherwise get wrong. Change no files.

${questions}`

const answer = (answers: string) =>
  `Your colleague answers:

${answers}

If you still lack something essential, call finish with the verdict "blocked" and your questions. Otherwise reply that you are ready. Do not start on the tasks.`

/**
 * Has a fresh agent interview a fork of the parent, then forks the briefed agent once per task, and
 * returns those forks as they start. Each move follows from the record, so it can be taken up again.
 */
export async function onboard(
  delegation: Delegation,
  tasks: readonly DelegatedTask[],
): Promise<BranchRecord[]> {
  const made = delegation.made()
  if (made.length > 2) return made.slice(2, 2 + tasks.length)
  let [newcomer, expert] = made
  if (!newcomer) {
    await delegation.validate(tasks, 2)
    ;[newcomer] = await delegation.spawn([{ label: 'interview', prompt: interview(tasks), check: null }])
  }
  for (;;) {
    newcomer = await answered(delegation, newcomer)
    const round = delegation.countMessages(newcomer)
    if (round > 1 && (newcomer.result?.verdict === 'done' || round > MAX_ROUNDS)) break
    const questions = question(newcomer.result?.summary ?? '')
    if (!expert) [expert] = await delegation.fork([{ label: 'answers', prompt: questions, check: null }])
    else if (delegation.countMessages(expert) < round) await delegation.send(expert, questions)
    expert = await answered(delegation, expert)
    await delegation.send(newcomer, answer(expert.result?.summary ?? ''))
  }
  return delegation.fork(tasks, newcomer)
}

async function answered(delegation: Delegation, branch: BranchRecord | undefined): Promise<BranchRecord> {
  const [ended] = await delegation.wait(branch ? [branch] : [])
  if (ended?.result && ended.result.verdict !== 'failed' && !ended.result.reason) return ended
  const why = ended?.result?.summary ?? 'it was stopped.'
  throw new AnabranchError(
    'onboarding-failed',
    `The interview ended early in branch ${ended?.number}: ${why}`,
    {
      hint: 'Start the onboarding again, or fork for the tasks directly.',
    },
  )
}
