import type { Frozen, Message, PromptBlock, Settings, Usage } from '@anabranch/core'
import type { CutLog } from '../../log/cut.ts'
import type { Entry } from '../../log/entries.ts'
import type { Host } from './host.ts'

/** The name under which an agent gets Anabranch's own tools. */
export const SERVER_NAME = 'anabranch'

/** What a tool call would do, which decides whether it may. */
export type Action =
  /** One of Anabranch's own tools. */
  | { kind: 'own' }
  | { kind: 'command'; command: string }
  /** `paths` are those that no sandbox keeps the tool from. */
  | { kind: 'read' | 'edit'; paths: string[] }
  | { kind: 'fetch'; url: string }
  /** It acts beyond any sandbox, or is unknown. */
  | { kind: 'external'; tool: string; words: string }
  | { kind: 'harmless' }
  | { kind: 'refused'; reason: string }

/** The program waits for the answer. With a reason, the call is refused and the model is told why. */
export type CallEvent = { type: 'call'; id: string; action: Action; answer(refusal?: string): void }

/** The program waits before its next request. `after` names calls whose results are still on their way. */
export type PauseEvent = { type: 'pause'; after: string[]; resume(): void }

export type SessionEvent =
  /** New lines of its log. Those that are `translated` hold steps that are recorded already. */
  | { type: 'entries'; entries: Entry[]; translated?: boolean }
  | { type: 'text'; kind: 'thinking' | 'writing'; text: string }
  /** The model has begun to answer, so the provider has cached the request. */
  | { type: 'answering' }
  | { type: 'subagent-usage'; model: string; usage: Usage }
  | CallEvent
  | PauseEvent
  | { type: 'ended' }
  | { type: 'failed'; error: unknown }

export interface SessionStart {
  readonly host: Host
  readonly tools: Frozen<Settings['tools']>
  /** Empty for the agent's own default. */
  readonly model: string
  readonly effort: string | undefined
  /** The agent's own log to go on from. Without one it gets `translated`, which may be empty. */
  readonly log: CutLog | undefined
  readonly translated: Frozen<Message[]>
  emit(event: SessionEvent): void
}

export interface Total {
  model: string
  usage: Usage
  costUsd: number
}

/** One process of an agent, for one turn. */
export interface Session {
  /** Where the program writes its log. */
  readonly logFile: string
  /** Starts the turn. With no blocks, it goes on as it was. */
  send(prompt: Frozen<PromptBlock[]>): Promise<void>
  /** Ends the process, and gives what it says that it spent in all, if it says. */
  close(): Promise<Total | undefined>
}

/** All that differs between the agents. */
export interface Adapter {
  open(start: SessionStart): Promise<Session>
  /** For a call as the record has it. */
  actionOf(name: string, input: Frozen<Record<string, unknown>>): Action
  /** Whether the agent reports its cost in dollars, and not only in tokens. */
  readonly reportsCost: boolean
}

export const externalAction = (tool: string, input: unknown): Action => ({
  kind: 'external',
  tool,
  words: `${tool} ${JSON.stringify(input)}`,
})
