import type { ExternalAgent, Hash, HookEvent, Notice } from '@anabranch/core'
import { fieldsOf, stringOf } from '@anabranch/transcripts'
import type { Entry } from '../log/entries.ts'
import type { LoggedStep } from '../log/split.ts'

export interface Snapshot {
  readonly tree: Hash
  readonly notices: readonly Notice[]
  /** When it was asked for. */
  readonly at: number
}

/** The hooks at which the agent waits for a snapshot, and whether that one looks at every file. */
export const SNAPSHOT_HOOKS: Record<string, boolean | undefined> = {
  UserPromptSubmit: true,
  PostToolUse: false,
  PostToolUseFailure: false,
  PreModelRequest: false,
}

/** `missed`: no hook saw it. `pending`: its hook is still to come. `unchanged`: it cannot have written. */
export type Match = Snapshot | 'missed' | 'pending' | 'unchanged'

function turnOf(entry: Entry): string | undefined {
  const payload = fieldsOf(entry.payload)
  return stringOf(
    entry.promptId ?? payload.turn_id ?? fieldsOf(payload.internal_chat_message_metadata_passthrough).turn_id,
  )
}

/** A hook fires before or after its step is in the log, so one log's snapshots wait here to be matched to steps. */
export function waitingSnapshots(agent: ExternalAgent) {
  const byName = new Map<string, Snapshot>()
  let beforeRequests: Snapshot[] = []

  const namesOf = (step: LoggedStep) =>
    step.result
      ? [`call ${step.result.id}`]
      : [...step.entries.map(turnOf).reverse(), step.title].map((name) => `prompt ${name}`)

  /** Codex's calls overlap, so all results of a reply get the files that its next request found. */
  function beforeNextRequest({ time }: LoggedStep, following: readonly LoggedStep[]): Match {
    const snapshot = beforeRequests.find(({ at }) => at >= (time ?? 0))
    const nextReply = following.find(({ kind }) => kind === 'reply')
    if (!nextReply) return snapshot ?? 'pending'
    return snapshot && snapshot.at <= (nextReply.time ?? 0) ? snapshot : 'missed'
  }

  return {
    add({ hook_event_name, tool_use_id, prompt_id, turn_id, prompt }: HookEvent, snapshot: Snapshot) {
      if (hook_event_name === 'PreModelRequest') beforeRequests.push(snapshot)
      else
        byName.set(tool_use_id ? `call ${tool_use_id}` : `prompt ${prompt_id ?? turn_id ?? prompt}`, snapshot)
    },
    /** `isLive`: it happened while its log was being followed. */
    match(step: LoggedStep, following: readonly LoggedStep[], isLive: boolean): Match {
      if (step.kind === 'reply' || step.kind === 'summary') return 'unchanged'
      if (step.result && agent === 'codex') return beforeNextRequest(step, following)
      const snapshot = namesOf(step)
        .map((name) => byName.get(name))
        .find(Boolean)
      if (snapshot) return snapshot
      // A call that was denied or invalid fires no hook, and nor does text that the agent adds itself.
      return (step.result ? isLive && step.result.isError : isLive || !step.typed) ? 'unchanged' : 'missed'
    },
    /** Drops a step's snapshot once the step is stored. */
    forget(step: LoggedStep) {
      if (step.kind === 'reply') beforeRequests = beforeRequests.filter(({ at }) => at >= (step.time ?? 0))
      else for (const name of namesOf(step)) byName.delete(name)
    },
  }
}

export type WaitingSnapshots = ReturnType<typeof waitingSnapshots>
