import type { Mask } from '@anabranch/commands'
import { openCalls } from '@anabranch/conversation'
import type { ExternalAgent, Files, StepDetail, Usage } from '@anabranch/core'
import { textOf } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { factsOf, spendOf } from '@anabranch/models'
import { combineUsage, parseJson, tokensOf } from '@anabranch/transcripts'
import { countChanges } from '@anabranch/trees'
import type { Checkout } from '@anabranch/workspace'
import { draftOfLogged } from '../log/append.ts'
import type { Entry } from '../log/entries.ts'
import { readSideFiles } from '../log/side-files.ts'
import { type LoggedStep, splitLog } from '../log/split.ts'
import { OWN_PREFIX } from './claude-code/tools.ts'
import { givesOutputInWords } from './conversation.ts'
import type { Total } from './session/session.ts'

interface RecorderOptions {
  branch: BranchHandle
  agent: ExternalAgent
  checkout: Checkout
  mask: Mask
  logFile: string
  /** The agent's log begins with this session. */
  first: boolean
  reportsCost: boolean
}

const outputIn = (text: string) => parseJson([...text.matchAll(/^```json\n(.*?)^```/gms)].at(-1)?.[1] ?? text)

export type Recorder = ReturnType<typeof createRecorder>

/** Turns one session's log into steps, with the checkout's files. */
export function createRecorder({
  branch,
  agent,
  checkout,
  mask,
  logFile,
  reportsCost,
  ...options
}: RecorderOptions) {
  let { first } = options
  /** Entries that make no step of their own, and go with the next. */
  let lead: Entry[] = []
  let rest: Entry[] = []
  /** A reply without calls. Only what follows tells whether it ended the turn. */
  let answer: LoggedStep | undefined
  let hasReplied = false
  let charged = { usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }, costUsd: 0 }

  function charge(model: string, usage: Usage, step: Parameters<BranchHandle['spend']>[0]['step'] = null) {
    if (tokensOf(usage) === 0) return
    const listed = spendOf(factsOf(model), usage, '5m')
    // Where the price is unknown here, the agent's own total brings it.
    const costUsd = reportsCost ? (listed.costUsd ?? 0) : null
    branch.spend({ step, model, usage, costUsd, savedUsd: reportsCost ? listed.savedUsd : null })
    const sum = combineUsage(charged.usage, usage, (a, b) => a + b)
    charged = { usage: sum, costUsd: charged.costUsd + (costUsd ?? 0) }
  }

  /** The checkout's files for the next step. In plan mode they are put back instead. */
  async function takeFiles(): Promise<{ files?: Files; detail: StepDetail }> {
    const { tree, layers } = branch.head().record
    const { files, notices: ofFiles } = await checkout.snapshot()
    const notices = [...ofFiles, ...branch.takeRefusals(mask)]
    const noted = notices.length > 0 && { notices }
    if (branch.record().options.plan) {
      await checkout.sync({ tree, layers })
      return { detail: { ...noted } }
    }
    const changes = files.tree === tree ? undefined : await countChanges(branch.objects, tree, files.tree)
    return {
      files,
      detail: { ...(changes && { changes }), ...noted },
    }
  }

  async function append(logged: LoggedStep, endsTurn = false) {
    const taken = logged.kind === 'tool' || endsTurn ? await takeFiles() : undefined
    const entries = [...lead, ...logged.entries]
    const blocks = logged.blocks.map((block) =>
      block.type === 'tool_use' ? { ...block, name: block.name.replace(OWN_PREFIX, '') } : block,
    )
    branch.transaction(() => {
      const draft = draftOfLogged(
        branch.objects,
        openCalls(branch.head()),
        { ...logged, blocks, entries },
        { ...taken, agent, first, sideFiles: readSideFiles(logFile, entries), project: checkout.folder },
      )
      const { final, ...detail } = draft.detail ?? {}
      const output = endsTurn && givesOutputInWords(branch) ? outputIn(textOf(blocks)) : undefined
      const content = { ...draft.content, output }
      const { id } = branch.append({ ...draft, content, detail: { ...detail, ...(endsTurn && { final }) } })
      if (logged.spend) charge(logged.spend.model, logged.spend.usage, id)
    })
    lead = []
    first = false
  }

  async function settleAnswer(endsTurn = false) {
    const held = answer
    answer = undefined
    if (held) await append(held, endsTurn)
  }

  const masked = (entry: Entry): Entry =>
    JSON.parse(JSON.stringify(entry), (_, value: unknown) =>
      typeof value === 'string' ? mask.text(value) : value,
    )

  /** Gives the ids of the calls that got their results. */
  async function add(entries: Entry[], isOver = false) {
    const split = splitLog(agent, [...rest, ...entries.map(masked)], isOver)
    rest = split.rest
    for (const step of split.steps) {
      // The program words a failed request as a reply. The turn then fails, and a resume asks again.
      if (step.kind === 'reply' && step.failed) continue
      await settleAnswer()
      // The prompt that began the turn has its step already.
      if (step.kind === 'prompt' && !hasReplied) lead.push(...step.entries)
      else if (step.kind === 'reply' && !step.blocks.some(({ type }) => type === 'tool_use')) answer = step
      else await append(step)
      hasReplied ||= step.kind === 'reply'
    }
    return split.steps.flatMap(({ result }) => result?.id ?? [])
  }

  return {
    add,
    charge,
    takeFiles,
    settleAnswer,
    inherit(entries: Entry[]) {
      lead = lead.concat(entries)
    },
    async endTurn() {
      await add([], true)
      // A hook or a slash command can end a turn without a reply.
      answer ??= { kind: 'reply', blocks: [], entries: [], time: null }
      answer.entries.push(...rest)
      await settleAnswer(true)
    },
    /** Brings the branch's spend to the agent's own total, which has its subagents' and its true prices. */
    reconcile({ model, ...total }: Total) {
      const usage = combineUsage(total.usage, charged.usage, (all, known) => Math.max(all - known, 0))
      const costUsd = total.costUsd - charged.costUsd
      if (
        tokensOf(total.usage) >= tokensOf(charged.usage) &&
        (Math.abs(costUsd) > 1e-9 || tokensOf(usage) > 0)
      )
        branch.spend({ step: null, model, usage, costUsd, savedUsd: 0 })
    },
  }
}
