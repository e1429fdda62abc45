import { pace } from '@anabranch/concurrency'
import { callOf, type LoadedStep, lineage } from '@anabranch/conversation'
import {
  type Block,
  briefingText,
  type Frozen,
  type StepRecord,
  type TranscriptEntry,
  type TranscriptPage,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'

const LONGEST_TEXT = 60_000
const LONGEST_TOOL_TEXT = 8000

function entryOf({ history }: Records, step: LoadedStep): Frozen<TranscriptEntry> {
  let clipped = false
  function clip(text: string, limit: number): string {
    if (text.length <= limit) return text
    clipped = true
    return `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…`
  }
  // The step's own content would not bring back a call's input, so cutting one does not count as `clipped`.
  const shortInput = (input: Frozen<Record<string, unknown>>) =>
    Object.fromEntries(
      Object.entries(input).map(([name, value]) => [
        name,
        typeof value === 'string' && value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value,
      ]),
    )
  function shorten<B extends Frozen<Block>>(block: B, limit: number): B {
    if (block.type === 'text') return { ...block, text: clip(block.text, limit) }
    if (block.type === 'thinking') return { ...block, thinking: clip(block.thinking, limit) }
    if (block.type === 'tool_use') return { ...block, input: shortInput(block.input) }
    if (block.type !== 'tool_result') return block
    return { ...block, content: block.content.map((inner) => shorten(inner, LONGEST_TOOL_TEXT)) }
  }
  const blocks = step.content().blocks.map((block) => shorten(block, LONGEST_TEXT))
  const call = step.record.kind === 'tool' ? callOf(step) : undefined
  return {
    step: step.record.id,
    blocks,
    call: call ? { name: call.name, input: shortInput(call.input) } : null,
    clipped,
    briefing: briefingText(step.content()) || undefined,
    setup: step.parent ? undefined : history.settings(step.record.settings).setup,
  }
}

/** Up to `limit` steps that end with `last`, each with its long text cut short. */
export async function transcriptPage(
  records: Records,
  last: StepRecord,
  limit: number,
): Promise<Frozen<TranscriptPage>> {
  const entries: Frozen<TranscriptEntry>[] = []
  let earlier = last.parent
  for (const step of lineage(records.history.at(last.id))) {
    earlier = step.record.parent
    if (entries.push(entryOf(records, step)) === limit) break
    await pace()
  }
  return { entries: entries.reverse(), earlier }
}
