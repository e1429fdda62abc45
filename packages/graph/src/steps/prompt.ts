import { briefedPrompt, changedRules, type LoadedStep, lineage, reportCheck } from '@anabranch/conversation'
import type { BranchRecord, Instruction } from '@anabranch/core'
import { optionsOf } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'

type Subject = Pick<BranchRecord, 'run' | 'options'>

const optionsToTell = (records: Records, branch: Subject) => ({
  ...optionsOf(records, branch),
  plan: branch.options.plan,
})

/** The report of a check that was run on the present files, since the latest prompt. */
function untoldCheck({ store }: Records, head: LoadedStep): string | undefined {
  for (const { record } of lineage(head)) {
    if (record.tree !== head.record.tree || record.kind === 'prompt') break
    const [check] = store.checks.ofStep(record)
    if (check) return reportCheck(store.objects, check)
    if (record.kind === 'reply') break
  }
  return undefined
}

/** The folder's git state is read once, as the run begins. Its other fresh agents are told the same. */
function gitStateOf({ store, history }: Records, { run }: Subject) {
  const [root] = store.branches.ofRun(run)
  return root && history.path(root.head)[0]?.content().briefing?.git
}

/** The step for an instruction that follows `head`. A fresh agent has no head. */
export const promptStep = (
  records: Records,
  branch: Subject,
  head: LoadedStep | null,
  instruction: Instruction,
  git?: string,
) =>
  briefedPrompt(instruction, head, {
    options: optionsToTell(records, branch),
    git: () => git ?? gitStateOf(records, branch),
    checked: head ? untoldCheck(records, head) : undefined,
  })

/** The step that tells of options which have changed since `head`, if any have. */
export const newOptionsStep = (records: Records, branch: Subject, head: LoadedStep) =>
  changedRules(optionsToTell(records, branch), head)
