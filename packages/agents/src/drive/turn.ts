import { PassThrough } from 'node:stream'
import { settingsOf } from '@anabranch/agent'
import type { Mask } from '@anabranch/commands'
import { openCalls } from '@anabranch/conversation'
import type { Approval, ExternalAgent, StepId } from '@anabranch/core'
import { type BranchHandle, checkBudgets, deniedText } from '@anabranch/graph'
import { titleOfCall } from '@anabranch/transcripts'
import type { Checkout } from '@anabranch/workspace'
import { probeProgram } from '../program/find.ts'
import { shellQuote } from '../program/quote.ts'
import { conversationAt } from './conversation.ts'
import { ownSettings } from './own-settings.ts'
import { createRecorder } from './recorder.ts'
import { refusalOf } from './refusal.ts'
import { modelChoice } from './request-settings.ts'
import { openHost, variablesOf } from './session/host.ts'
import type { RelayHandler } from './session/relay.ts'
import type { Action, Adapter, CallEvent, PauseEvent, SessionEvent } from './session/session.ts'

/** The agent ends a command itself when its own time limit is over. */
const COMMAND_LIMIT_MS = 86_400_000

/** How long a call waits for an earlier one that has not asked to run, and may be waiting for it in turn. */
const ORDER_WAIT_MS = 10_000

export interface TurnOptions {
  agent: ExternalAgent
  adapter: Adapter
  confined: boolean
  /** Resolves when the first request may go. */
  mayBegin: Promise<void>
  onAnswering(): void
  /** Takes a permission that was given for a call which could not be run then. */
  takeGrant(command: string): boolean
}

export function approvalFor(branch: BranchHandle, action: Action, part?: string): Approval | undefined {
  if (action.kind === 'command') return branch.approvalFor(action.command, undefined, part)
  return action.kind === 'external' ? branch.approvalFor(action.words, action.tool, part) : undefined
}

const commandRunner =
  (branch: BranchHandle, checkout: Checkout, mask: Mask): RelayHandler =>
  async ({ input, cwd, signal, write }) => {
    const output = mask.stream((text) => {
      write(text)
      branch.stream(text)
    })
    const { exitCode, hints } = await checkout.exec({
      command: `cd ${shellQuote(cwd)} || exit\n${input}`,
      timeoutMs: COMMAND_LIMIT_MS,
      signal,
      onOutput: output.write,
    })
    output.end()
    for (const hint of hints) write(`\n[${hint}]`)
    return exitCode ?? 1
  }

export type Turn = Awaited<ReturnType<typeof startTurn>>

/**
 * One process of the agent, started from the record. It lives until its turn ends, or until something else adds a
 * step: a message, a merge, or one of Anabranch's own tools. The next process then starts from that step.
 */
export async function startTurn(first: BranchHandle, options: TurnOptions, starting: AbortSignal) {
  const { agent, adapter } = options
  let branch = first
  const environment = branch.environment()
  const { log, added, translated, prompt } = conversationAt(branch, agent)
  const settings = settingsOf(branch)
  const queue = new PassThrough({ objectMode: true })
  const events: AsyncIterator<SessionEvent | { type: 'wake' }> = queue[Symbol.asyncIterator]()
  const emit = (event: SessionEvent) => void queue.write(event)
  const wake = () => void queue.write({ type: 'wake' })

  branch.show('thinking')
  const program = await probeProgram(agent, variablesOf(environment))
  const checkout = await branch.checkout()
  const { mask } = await branch.access()
  const runCommand: RelayHandler = (request) =>
    commandRunner(branch, checkout, mask)({ ...request, input: host.translate(request.input) })
  const { project } = branch.run()
  const replaced = options.confined ? await ownSettings(branch, agent) : []
  const host = await openHost({
    ...options,
    replaced,
    program,
    checkout,
    project,
    environment,
    runCommand,
    mask,
  })
  const abandon = () => void host.close()
  starting.addEventListener('abort', abandon)
  const session = await adapter
    .open({ host, tools: settings.tools, ...modelChoice(branch, log), log, translated, emit })
    .catch(async (error: unknown) => {
      await host.close()
      throw error
    })
    .finally(() => starting.removeEventListener('abort', abandon))
  const recorder = createRecorder({
    ...adapter,
    branch,
    agent,
    checkout,
    mask,
    logFile: session.logFile,
    first: !log,
  })
  recorder.inherit(added)
  options.mayBegin.then(() => session.send(prompt)).catch((error: unknown) => emit({ type: 'failed', error }))

  let waiting: ((CallEvent | PauseEvent) & { since: number })[] = []
  const asked = new Set<string>()
  const started = new Set<string>()
  const answered = new Set<string>()
  let shown: string | undefined
  let head: StepId = branch.record().head
  let closed: Promise<void> | undefined

  type Outcome = Approval | 'over' | 'waits' | 'served'

  async function servePause({ after, resume }: PauseEvent): Promise<Outcome> {
    if (after.some((id) => !answered.has(id))) return 'waits'
    await recorder.settleAnswer()
    const before = branch.record().head
    await branch.checkpoint()
    if (branch.record().head !== before) return 'over'
    checkBudgets(branch.budgets())
    shown = undefined
    branch.show('thinking')
    resume()
    return 'served'
  }

  async function serveCall({ id, action, answer, since }: CallEvent & { since: number }): Promise<Outcome> {
    // A call may ask while its reply still streams, and the reply's step must come first.
    const open = openCalls(branch.head())
    const [next] = open
    if (!next) return 'waits'
    // Otherwise a subagent or a script made it, inside an open call.
    const call = open.find((each) => each.id === id)
    // A subagent has no pause between its requests. Claude Code's own limit would spoil its forks' cache.
    if (!call) checkBudgets(branch.budgets())
    // One that writes waits for those before it, so that each result has exactly its own files.
    if (call && call !== next && action.kind !== 'read' && action.kind !== 'harmless') {
      const isStuck = !started.has(next.id) && action.kind !== 'own' && Date.now() - since >= ORDER_WAIT_MS
      if (!isStuck) return 'waits'
    }
    if (call === next && (action.kind === 'own' || (branch.hasMessages() && !open.some(isRunning))))
      return 'over'

    let refusal =
      action.kind === 'own' ? 'Only the main agent can call this.' : await refusalOf(branch, host, action)
    const approval = refusal ? undefined : approvalFor(branch, action, call === next ? undefined : id)
    if (approval && !options.takeGrant(approval.command)) {
      if (call === next || !asked.has(id)) {
        asked.add(id)
        return approval
      }
      refusal = deniedText(approval)
    }
    started.add(id).add(call ? id : next.id)
    if (!refusal && action.kind !== 'read' && action.kind !== 'harmless')
      branch.markStarted((call ?? next).id)
    shown = undefined
    branch.show(
      'tool',
      action.kind === 'command' ? action.command : titleOfCall(call ?? next, checkout.folder),
    )
    answer(refusal)
    return 'served'
  }

  const isRunning = ({ id }: { id: string }) => started.has(id)

  async function serveWaiting(): Promise<Approval | 'over' | undefined> {
    for (const event of waiting) {
      const outcome = await (event.type === 'call' ? serveCall(event) : servePause(event))
      if (outcome === 'served') waiting = waiting.filter((each) => each !== event)
      else if (outcome !== 'waits') return outcome
    }
    return undefined
  }

  async function take(event: SessionEvent) {
    switch (event.type) {
      case 'entries':
        if (event.translated) return recorder.inherit(event.entries)
        for (const id of await recorder.add(event.entries)) answered.add(id)
        return
      case 'text':
        if (shown !== event.kind) branch.show(event.kind)
        shown = event.kind
        return branch.stream(event.text)
      case 'answering':
        return options.onAnswering()
      case 'subagent-usage':
        return recorder.charge(event.model, event.usage)
      case 'call':
      case 'pause':
        waiting.push({ ...event, since: Date.now() })
        setTimeout(wake, ORDER_WAIT_MS + 100).unref()
        return
      case 'failed':
        throw event.error
    }
  }

  async function end() {
    try {
      const total = await session.close()
      if (total) recorder.reconcile(total)
    } finally {
      await host.close()
    }
  }

  const close = () => (closed ??= end())

  /** What a call wrote before it was cut off is kept, as for the built-in agent. */
  async function recordCutOff() {
    const call = openCalls(branch.head()).find(isRunning)
    if (!call) return
    const { files, detail } = await recorder.takeFiles()
    const content = '[stopped before it finished]'
    branch.appendResult(call, { content, failed: true, files, detail: { ...detail, badge: 'stopped' } })
  }

  return {
    close,
    /** Whether the record is as this process left it. */
    isCurrent: ({ record }: BranchHandle) =>
      record().head === head && branch.history.settings(record().settings) === settings,

    /** Goes on until a call needs approval, which leaves the process waiting, or until the process is over. */
    async advance(handle: BranchHandle, signal: AbortSignal): Promise<Approval | undefined> {
      branch = handle
      signal.addEventListener('abort', wake)
      try {
        for (;;) {
          signal.throwIfAborted()
          const outcome = await serveWaiting()
          head = branch.record().head
          if (outcome === 'over') break
          if (outcome) return outcome
          const { value: event } = await events.next()
          if (event.type === 'ended') {
            await recorder.endTurn()
            break
          }
          if (event.type !== 'wake') await take(event)
        }
        await close()
        return undefined
      } catch (error) {
        await close()
        await recordCutOff()
        throw error
      } finally {
        signal.removeEventListener('abort', wake)
      }
    },
  }
}
