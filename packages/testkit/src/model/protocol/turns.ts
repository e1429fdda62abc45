import { setTimeout as sleep } from 'node:timers/promises'
import type { Gate } from '../../async/waiting.ts'
import { ApiFailure, errorTypeOf, type FailureDetails } from './failure.ts'
import type { WireBlock } from './wire.ts'

export type Hold = Pick<Gate, 'kind' | 'wait'>

export type ContentPart =
  | { kind: 'text' | 'thinking'; pieces: (string | Hold)[] }
  | { kind: 'redacted-thinking' }
  | { kind: 'block'; block: WireBlock }
  | { kind: 'call'; name: string; input: Record<string, unknown>; cut: boolean }

export type Part =
  | ContentPart
  | Hold
  | { kind: 'stop'; reason: string }
  | { kind: 'http-error' | 'error-event'; failure: ApiFailure }
  | { kind: 'begin' | 'drop' | 'end-early' }

/** One reply, played in order. Nothing is sent, not even headers, before its first content or `begin()`. */
export type Turn = Part | string | readonly Turn[]

export function partsOf(turn: Turn): Part[] {
  if (typeof turn === 'string') return [say(turn)]
  return 'kind' in turn ? [turn] : turn.flatMap(partsOf)
}

/** One text block. A gate among the pieces holds the stream in the middle of it. */
export const say = (...pieces: (string | Hold)[]): Part => ({ kind: 'text', pieces })

/** One thinking block, signed over everything before it. Without text it is empty, as on the newest models. */
export const think = (...pieces: (string | Hold)[]): Part => ({ kind: 'thinking', pieces })

export const redactedThinking = (): Part => ({ kind: 'redacted-thinking' })

export function call(name: string, input: Record<string, unknown> = {}): Part {
  return { kind: 'call', name, input, cut: false }
}

/** In the Responses API, a call of a tool that takes plain text, such as Codex's `exec`. */
export const customCall = (name: string, input: string): Part => call(name, { input })

/** A call whose input stops short of its end, and the stop reason `max_tokens`. */
export function cutCall(name: string, input: Record<string, unknown>): Turn {
  return [{ kind: 'call', name, input, cut: true }, stopWith('max_tokens')]
}

/** Ends the reply with this stop reason, in place of `end_turn` or `tool_use`. */
export const stopWith = (reason: string): Part => ({ kind: 'stop', reason })

/** An error status in place of a reply. The error's type follows from the status unless it is given. */
export function httpError(status: number, details: FailureDetails & { message?: string } = {}): Part {
  const message = details.message ?? `The test asked for ${errorTypeOf(status)}.`
  return { kind: 'http-error', failure: new ApiFailure(status, message, details) }
}

/** An error inside a stream that has begun. */
export function errorEvent(type = 'overloaded_error', message = `The test asked for ${type}.`): Part {
  return { kind: 'error-event', failure: new ApiFailure(500, message, { type }) }
}

/** Sends the headers and the opening event, but no content yet. */
export const begin = (): Part => ({ kind: 'begin' })

export const dropConnection = (): Part => ({ kind: 'drop' })

/** Ends the response cleanly, but without a stop reason or a closing event. */
export const endEarly = (): Part => ({ kind: 'end-early' })

/** Sends nothing more until the client gives up. */
export const stall = (): Hold => ({ kind: 'gate', wait: () => new Promise(() => {}) })

/** For pacing a benchmark's stream. A test waits on a gate instead. */
export const pause = (milliseconds: number): Hold => ({ kind: 'gate', wait: () => sleep(milliseconds) })
