import { totalmem } from 'node:os'
import { settingsOf } from '@anabranch/agent'
import { type Call, OUTCOME_UNKNOWN, openCalls } from '@anabranch/conversation'
import {
  AnabranchError,
  type Approval,
  type BranchId,
  type BranchRecord,
  type Environment,
  EXTERNAL_AGENTS,
  type ExternalAgent,
  externalSettings,
  type Frozen,
  type ModelSelection,
  type Settings,
  type ToolDefinition,
} from '@anabranch/core'
import { type BranchHandle, checkBudgets, NOT_RUN, type StopReason } from '@anabranch/graph'
import { probeProgram } from '../program/find.ts'
import { claudeCode } from './claude-code/adapter.ts'
import { codex } from './codex/adapter.ts'
import { createProcessScheduler } from './process-scheduler.ts'
import { variablesOf } from './session/host.ts'
import type { Adapter } from './session/session.ts'
import { approvalFor, startTurn, type Turn } from './turn.ts'

const ADAPTERS: Record<ExternalAgent, Adapter> = { 'claude-code': claudeCode, codex }

/** The built-in agent's tools that the others get too. */
const OWN_TOOLS = ['finish', 'fork', 'merge']

/** How long a process waits for an approval. After that the model has to make its call again. */
const APPROVAL_WAIT_MS = 30 * 60_000

/** A process holds about 200 MB, and its commands need room too. */
const MAX_PROCESSES = Math.max(4, Math.floor(totalmem() / 2 ** 29))

export interface ExternalDriverOptions {
  /** The built-in agent's tools, and its way to run one call and record the result. */
  tools: {
    definitions(): ToolDefinition[]
    run(branch: BranchHandle, call: Call, signal: AbortSignal): Promise<Approval | undefined>
  }
}

export type ExternalDriver = ReturnType<typeof createExternalDriver>

/** Drives Claude Code and Codex. A process is disposable: all that it did is in the record. */
export function createExternalDriver({ tools }: ExternalDriverOptions) {
  const scheduler = createProcessScheduler(MAX_PROCESSES)
  const parked = new Map<BranchId, { turn: Turn; timer: NodeJS.Timeout }>()
  const grants = new Map<BranchId, string>()

  function unpark(id: BranchId): Turn | undefined {
    const held = parked.get(id)
    parked.delete(id)
    clearTimeout(held?.timer)
    return held?.turn
  }

  /** Closes a waiting process. Recording its last cost fails if the branch was deleted, so errors are only logged. */
  const drop = async (id: BranchId) =>
    unpark(id)
      ?.close()
      .catch((error: unknown) => console.error(`The agent of branch ${id} did not end well: ${error}`))

  /** Answers calls whose agent process has gone. Shell commands and Anabranch's tools still run; others do not. */
  async function answerOpenCalls(branch: BranchHandle, agent: ExternalAgent, signal: AbortSignal) {
    const { tools: own } = settingsOf(branch)
    const [call, ...later] = openCalls(branch.head()) as [Call, ...Call[]]
    if (own.some(({ name }) => name === call.name)) return tools.run(branch, call, signal)
    const action = ADAPTERS[agent].actionOf(call.name, call.input)
    if (action.kind === 'command')
      return tools.run(branch, { ...call, name: 'bash', input: { command: action.command } }, signal)
    if (action.kind === 'external' && !approvalFor(branch, action)) grants.set(branch.id, action.words)
    branch.transaction(() => {
      branch.appendResult(call, branch.record().inFlight === call.id ? OUTCOME_UNKNOWN : NOT_RUN)
      // The later calls may depend on the one that did not run.
      for (const each of later) branch.appendResult(each, NOT_RUN)
    })
    return undefined
  }

  async function advance(branch: BranchHandle, turn: Turn, signal: AbortSignal) {
    const approval = await turn.advance(branch, signal)
    if (approval)
      parked.set(branch.id, { turn, timer: setTimeout(drop, APPROVAL_WAIT_MS, branch.id).unref() })
    return approval
  }

  async function takeTurn(branch: BranchHandle, agent: ExternalAgent, signal: AbortSignal) {
    checkBudgets(branch.budgets())
    const takeGrant = (command: string) => grants.get(branch.id) === command && grants.delete(branch.id)
    return scheduler.run(branch, signal, async (start) => {
      const options = {
        ...start,
        agent,
        adapter: ADAPTERS[agent],
        confined: branch.can.confinesFiles,
        takeGrant,
      }
      return advance(branch, await startTurn(branch, options, signal), signal)
    })
  }

  /** Does the next thing that follows from the record. */
  async function step(branch: BranchHandle, agent: ExternalAgent, signal: AbortSignal) {
    const turn = unpark(branch.id)
    if (turn?.isCurrent(branch)) return advance(branch, turn, signal)
    await turn?.close()
    const isOpen = () => !branch.head().record.detail.final && openCalls(branch.head()).length > 0
    if (isOpen() && !branch.hasMessages()) return answerOpenCalls(branch, agent, signal)
    await branch.checkpoint()
    if (isOpen()) return answerOpenCalls(branch, agent, signal)
    return branch.head().record.detail.final ? 'turn-ended' : takeTurn(branch, agent, signal)
  }

  return {
    /** The settings for `agent`, which keeps the `inherited` ones if they are its own. */
    async admit(
      agent: ExternalAgent,
      { provider, model, effort }: ModelSelection,
      environment: Environment,
      inherited?: Frozen<Settings>,
    ): Promise<Frozen<Settings>> {
      const { title, provider: own } = EXTERNAL_AGENTS[agent]
      if (provider && provider !== own) {
        throw new AnabranchError('wrong-provider', `${title} chooses its model server itself.`, {
          hint: 'Leave the provider out, or use the built-in agent.',
        })
      }
      await probeProgram(agent, variablesOf(environment))
      const definitions = tools.definitions().filter(({ name }) => OWN_TOOLS.includes(name))
      const usual =
        inherited?.agent === agent ? inherited : { ...externalSettings(agent), tools: definitions }
      const isSame = (model ?? usual.model) === usual.model && (effort ?? usual.effort) === usual.effort
      return isSame ? usual : { ...usual, model: model ?? usual.model, effort }
    },

    async run(branch: BranchHandle, agent: ExternalAgent, signal: AbortSignal): Promise<StopReason> {
      for (;;) {
        signal.throwIfAborted()
        const outcome = await step(branch, agent, signal)
        if (outcome === 'turn-ended') return { type: outcome }
        if (outcome) return { type: 'needs-approval', approval: outcome }
      }
    },

    async release({ id, status }: BranchRecord) {
      if (status === 'waiting') return
      grants.delete(id)
      await drop(id)
    },

    close: async () => void (await Promise.all([...parked.keys()].map(drop))),
  }
}
