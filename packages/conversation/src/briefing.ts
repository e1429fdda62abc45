// What an agent must know and cannot see: the date, its check, the network rules. It goes with a prompt, since
// the system text must be the same for every fork. A later step repeats only what has changed.

import { machine, type } from 'node:os'
import type { Instruction, SharedOptions } from '@anabranch/core'
import { promptDraft, type StepDraft, textBlock } from './drafts.ts'
import { type LoadedStep, lineage } from './history.ts'

/** Sentences by their topic. */
type Briefing = Record<string, string>

type Options = Required<SharedOptions> & { plan?: boolean }

const COMMITS =
  "You need not commit: your changes are recorded as you make them. Commits that you do make stay in your own copy of the repository, and reach the user's only if they ask for them. Do not push unless you are told to."

const PLAN =
  'Plan mode is on. Read and run what you need, but change nothing: edits are refused, and what a command writes is thrown away. ' +
  'End by calling finish, with your findings as `summary` and one to four ways to do the task as `options`: [{"label": "a few words", "prompt": "the instruction"}]. ' +
  'Each option that the user picks goes to a fork of you, which may change files.'

/** The defaults. An agent is told one only if it was told otherwise before. */
const ASSUMED = { check: 'You have no check now.', plan: 'Plan mode is off: you may change files.' }

/** What follows from the branch's options, which can change while it works. */
function rulesOf({ check, network, allowHosts, allowRegistries, plan }: Options): Briefing {
  const reachable = [...allowHosts, ...(allowRegistries ? ['the package registries'] : [])].join(', ')
  return {
    network: network
      ? 'Network: commands may use it.'
      : `Network: off${reachable && `, except for ${reachable}`}. If the task needs more, say so.`,
    check: check
      ? `Check: when you end your turn, \`${check}\` is run on your files. The task counts as done only if it passes.`
      : ASSUMED.check,
    plan: plan ? PLAN : ASSUMED.plan,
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

function firstFacts(git: string | undefined): Briefing {
  return { system: `System: ${type()} on ${machine()}.`, ...(git && { git }), commits: COMMITS }
}

interface Facts {
  options: Options
  /** The folder's git state, in words. It is asked for only if the agent has not been told. */
  git(): string | undefined
  /** The report of a check that the agent has not seen. */
  checked?: string
}

/** A prompt step, with what the agent at `head` has yet to be told. A fresh agent has no head. */
export function briefedPrompt(
  instruction: Instruction,
  head: LoadedStep | null,
  { options, git, checked }: Facts,
): StepDraft {
  const told = briefingAt(head)
  const facts = {
    // Sweden's format is ISO 8601, in local time.
    date: `Date: ${new Date().toLocaleDateString('sv-SE')}.`,
    ...(!told.system && firstFacts(git())),
    ...rulesOf(options),
  }
  const briefing = { ...changedIn(facts, told), ...(checked && { checked: textBlock(checked).text }) }
  const draft = promptDraft(instruction)
  return Object.keys(briefing).length === 0 ? draft : { ...draft, content: { ...draft.content, briefing } }
}

/** For options that changed with no prompt to go with, as in a fork without an instruction. */
export function changedRules(options: Options, head: LoadedStep): StepDraft | undefined {
  const rules = rulesOf(options)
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
