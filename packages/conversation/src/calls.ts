import type { Frozen, ToolUseBlock } from '@anabranch/core'
import { type LoadedStep, lineage } from './history.ts'

export type Call = Frozen<ToolUseBlock>

const callsIn = (reply: LoadedStep) => reply.content().blocks.filter((block) => block.type === 'tool_use')

/** The latest reply's calls that have no result at `head`, in order. */
export function openCalls(head: LoadedStep): Call[] {
  const answered = new Set<string>()
  for (const step of lineage(head)) {
    if (step.record.kind === 'reply') return callsIn(step).filter((call) => !answered.has(call.id))
    if (step.record.kind !== 'tool') break
    for (const block of step.content().blocks)
      if (block.type === 'tool_result') answered.add(block.tool_use_id)
  }
  return []
}

/** The call that a tool step answers. */
export function callOf(tool: LoadedStep): Call | undefined {
  const result = tool.content().blocks.find((block) => block.type === 'tool_result')
  for (const step of lineage(tool)) {
    if (step.record.kind === 'reply') return callsIn(step).find((call) => call.id === result?.tool_use_id)
  }
  return undefined
}
