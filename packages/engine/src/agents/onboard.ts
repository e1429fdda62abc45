import { AnabranchError, type BranchRecord, type DelegatedTask } from '@anabranch/core'
import { sendToBranch } from '../branches/control.ts'
import { createForks, createFresh, startLoops } from '../branches/create.ts'
import { runOf } from '../record/resolve.ts'
import { admitChildren, type Delegation, madeBy, plansFor } from './delegation.ts'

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
  const { engine, from } = delegation
  const made = madeBy(delegation)
  if (made.length > 2) return made.slice(2, 2 + tasks.length)
  const plans = await plansFor(delegation, tasks, { delegated: true })
  const helper = async (label: string, prompt: string, delegated: boolean) => ({
    plans: await plansFor(delegation, [{ label, prompt, check: null }], { delegated }),
    brood: await admitChildren(delegation, delegated ? 1 : tasks.length + 2, from.settings),
  })

  let [newcomer, expert] = made
  if (!newcomer) {
    const { plans, brood } = await helper('interview', interview(tasks), false)
    const run = runOf(engine, from.run)
    ;[newcomer] = startLoops(
      engine,
      plans.map((plan) => createFresh(engine, run, from, brood, plan)),
    )
  }
  for (;;) {
    newcomer = await answered(delegation, newcomer)
    const round = promptsOf(delegation, newcomer)
    if (round > 1 && (newcomer.result?.verdict === 'done' || round > MAX_ROUNDS)) break
    const questions = question(newcomer.result?.summary ?? '')
    if (!expert) {
      const { plans, brood } = await helper('answers', questions, true)
      ;[expert] = startLoops(engine, createForks(engine, from, brood, plans))
    } else if (promptsOf(delegation, expert) < round) await tell(delegation, expert, questions)
    expert = await answered(delegation, expert)
    await tell(delegation, newcomer, answer(expert.result?.summary ?? ''))
  }

  const briefed = engine.store.steps.get(newcomer.head)
  const brood = await admitChildren(delegation, plans.length, briefed.settings)
  return startLoops(engine, createForks(engine, briefed, brood, plans))
}

const tell = ({ engine, origin, environment }: Delegation, branch: BranchRecord, prompt: string) =>
  sendToBranch(engine, branch.id, { prompt, environment }, origin)

/** How many messages a branch has been given, read or not. */
function promptsOf({ engine, origin }: Delegation, { id }: BranchRecord): number {
  const { head, inbox } = engine.store.branches.get(id)
  const read = engine.history
    .path(head)
    .filter(({ record }) => record.branch === id && record.detail.origin === origin)
  return read.length + inbox.length
}

async function answered(delegation: Delegation, branch: BranchRecord | undefined): Promise<BranchRecord> {
  const [rested] = await delegation.wait(branch ? [branch] : [])
  if (rested?.result && rested.result.verdict !== 'failed' && !rested.result.reason) return rested
  const why = rested?.result?.summary ?? 'it was stopped.'
  throw new AnabranchError(
    'onboarding-failed',
    `The interview ended early in branch ${rested?.number}: ${why}`,
    {
      hint: 'Start the onboarding again, or fork for the tasks directly.',
    },
  )
}
