import type { Usage } from '@anabranch/core'
import { countOf, fieldsOf } from '../input/json.ts'
import type { LoggedSpend } from './turns.ts'

export const combineUsage = (a: Usage, b: Usage, combine: (a: number, b: number) => number): Usage => ({
  input: combine(a.input, b.input),
  output: combine(a.output, b.output),
  cacheRead: combine(a.cacheRead, b.cacheRead),
  cacheWrite: combine(a.cacheWrite, b.cacheWrite),
})

export const tokensOf = (usage: Usage) => usage.input + usage.output + usage.cacheRead + usage.cacheWrite

/** Two requests, charged to one turn. */
export function addSpend(a: LoggedSpend | undefined, b: LoggedSpend): LoggedSpend {
  if (!a) return b
  const costUsd = a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd
  return { ...a, usage: combineUsage(a.usage, b.usage, (x, y) => x + y), costUsd }
}

/** Merges two reports of one request's usage, whose counts grow while its reply streams. */
export function fullerSpend(a: LoggedSpend | undefined, b: LoggedSpend): LoggedSpend {
  if (!a) return b
  const costUsd = a.costUsd === null ? b.costUsd : Math.max(a.costUsd, b.costUsd ?? 0)
  return { model: a.model, usage: combineUsage(a.usage, b.usage, Math.max), costUsd, request: a.request }
}

export function anthropicUsage(value: unknown): Usage {
  const usage = fieldsOf(value)
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
  }
}
