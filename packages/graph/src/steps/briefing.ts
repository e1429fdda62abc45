// What an agent must know and cannot see: the date, its check, the network rules. It goes with a prompt, since
// the system text must be the same for every fork. A later step repeats only what has changed.

import { machine, type } from 'node:os'
import type { BranchRecord, Instruction } from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { reportCheck } from '../record/check-report.ts'
import { promptDraft, type StepDraft, textBlock } from '../record/drafts.ts'
import { type LoadedStep, lineage } from '../record/history.ts'

/** Sentences by their topic. */
type Briefing = Record<string, string>

type Subject = Pick<BranchRecord, 'run' | 'options'>

const COMMITS =
  "You need not commit: your changes are recorded as you make them. Commits that you do make stay in your own copy of the repository, and reach the user's only if they ask for them. Do not push unless you are told to."

const PLAN =
  'Plan mode is on. Read and run what you need, but change nothing: edits are refused, and what a command writes is thrown away. ' +
  'End by calling finish, with your findings as `summary` and one to four ways to do the task as `options`: [{"label": "a few words", "prompt": "the instruction"}]. ' +
  'Each option that the user picks goes to a fork of you, which may change files.'

/** The defaults. An agent is told one only if it was told otherwise before. */
const ASSUMED = { check: 'You have no check now.', plan: 'Plan mode is off: you may change files.' }

/** What follows from the branch's options, which can change while it works. */
function rulesOf(kernel: Kernel, branch: Subject): Briefing {
  const { check, network, allowHosts, allowRegistries } = optionsOf(kernel, branch)
  const reachable = [...allowHosts, ...(allowRegistries ? ['the package registries'] : [])].join(', ')
  return {
    network: network
      ? 'Network: commands may use it.'
      : `Network: off${reachable && `, except for ${reachable}`}. If the task needs more, say so.`,
    check: check
      ? `Check: when you end your turn, \`${check}\` is run on your files. The task counts as done only if it passes.`
      : ASSUMED.check,
    plan: branch.options.plan ? PLAN : ASSUMED.plan,
  }
}

/** The latest that the context at `head` says on each topic. */
export function briefingAt(head: LoadedStep | null): Briefing {
  let told: Briefing = {}
  for (const { record, content } of head ? lineage(head) : []) {
    if (record.kind !== 'reply' && record.kind !== 'tool') told = { ...content().briefing, ...told }
    if (record.kind === 'summary') break
  }
  const { checked: _past, ...standing } = told
  return standing
}

function changedIn(facts: Briefing, told: Briefing): Briefing {
  const known: Briefing = { ...ASSUMED, ...told }
  return Object.fromEntries(Object.entries(facts).filter(([topic, text]) => known[topic] !== text))
}

/** A check that was run on the present files, since the latest prompt. */
function untoldCheck(kernel: Kernel, head: LoadedStep): Briefing {
  for (const { record } of lineage(head)) {
    if (record.tree !== head.record.tree || record.kind === 'prompt') break
    const [check] = kernel.store.checks.ofStep(record)
    if (check) return { checked: textBlock(reportCheck(kernel, check)).text }
    if (record.kind === 'reply') break
  }
  return {}
}

/** The folder's git state is read once, as the run begins. Its other fresh agents are told the same. */
function firstFacts(kernel: Kernel, branch: Subject, given?: string): Briefing {
  const root = given === undefined ? kernel.store.branches.ofRun(branch.run)[0] : undefined
  const git = given ?? (root && kernel.history.path(root.head)[0]?.content().briefing?.git)
  return { system: `System: ${type()} on ${machine()}.`, ...(git && { git }), commits: COMMITS }
}

/** A prompt step, with what the agent at `head` has yet to be told. A fresh agent has no head. */
export function briefedPrompt(
  kernel: Kernel,
  branch: Subject,
  head: LoadedStep | null,
  instruction: Instruction,
  git?: string,
): StepDraft {
  const told = briefingAt(head)
  const facts = {
    // Sweden's format is ISO 8601, in local time.
    date: `Date: ${new Date().toLocaleDateString('sv-SE')}.`,
    ...(!told.system && firstFacts(kernel, branch, git)),
    ...rulesOf(kernel, branch),
  }
  const briefing = { ...changedIn(facts, told), ...(head && untoldCheck(kernel, head)) }
  const draft = promptDraft(instruction)
  return Object.keys(briefing).length === 0 ? draft : { ...draft, content: { ...draft.content, briefing } }
}

/** For options that changed with no prompt to go with, as in a fork without an instruction. */
export function changedRules(kernel: Kernel, branch: Subject, head: LoadedStep): StepDraft | undefined {
  const rules = rulesOf(kernel, branch)
  // A history that never had the network rules gets them with its next prompt.
  const briefing = changedIn(rules, { network: rules.network as string, ...briefingAt(head) })
  if (Object.keys(briefing).length === 0) return undefined
  return {
    kind: 'edit',
    name: 'New options',
    content: { blocks: [], briefing },
    detail: { origin: 'engine' },
  }
}
