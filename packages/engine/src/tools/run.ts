import { AnabranchError, type Approval, type BranchId, type BranchRecord, type Files } from '@anabranch/core'
import { countChanges } from '@anabranch/workspace'
import { LRUCache } from 'lru-cache'
import * as z from 'zod'
import { WaitsForApproval } from '../agents/delegation.ts'
import { isAllowed } from '../branches/approvals.ts'
import { type Engine, perEngine } from '../engine.ts'
import { appendToolResult, OUTCOME_UNKNOWN } from '../record/append.ts'
import type { Call } from '../record/calls.ts'
import { isCallersFault, type Tool, type ToolCall, type ToolOutcome } from './tool.ts'

/** Runs one call and records its result, or returns the approval that it has to wait for. */
export async function runCall(
  engine: Engine,
  id: BranchId,
  call: Call,
  signal: AbortSignal,
): Promise<Approval | undefined> {
  const { store } = engine
  const branch = store.branches.get(id)
  const { tree, layers } = engine.history.at(branch.head).record
  const files = { tree, layers }
  let outcome: ToolOutcome = OUTCOME_UNKNOWN

  if (branch.inFlight !== call.id || !engine.tools.find(call.name)?.unrepeatable) {
    try {
      const { tool, input } = understand(engine, branch, call)
      const command = tool.command?.(input)
      if (command !== undefined) {
        // Named by the step before it, since a parent and its fresh agents may all have a call with this id.
        const approval = { call: branch.head, command, ...(tool.external && { tool: tool.name }) }
        if (!isAllowed(engine, branch, approval)) return approval
      }
      if (tool.unrepeatable) store.branches.update(id, { inFlight: call.id })
      engine.live.begin(branch, 'tool', tool.title(input))
      const toolCall = { engine, id: call.id, branch, files, signal }
      outcome = await (tool.readOnly ? runRemembered(tool, toolCall, input) : tool.run(toolCall, input))
    } catch (error) {
      if (error instanceof WaitsForApproval) return error.approval
      if (!isCallersFault(error)) throw error
      outcome = { content: `${error.message} ${error.hint}`, failed: true }
    }
  }

  const detail = { ...outcome.detail, ...(await changesOf(engine, files, outcome.files)) }
  store.transaction(() => {
    appendToolResult(engine, id, call, { ...outcome, detail })
    outcome.afterwards?.()
  })
  return undefined
}

function understand(engine: Engine, branch: BranchRecord, call: Call): { tool: Tool; input: unknown } {
  const tool = engine.tools.find(call.name)
  const isListed = () => engine.history.settings(branch.settings).tools.some(({ name }) => name === call.name)
  if (!tool || (tool.external && !isListed()))
    throw new AnabranchError('unknown-tool', `There is no tool "${call.name}".`, {
      hint: 'Use one of the listed tools.',
    })
  const input = tool.input.safeParse(call.input)
  if (!input.success) {
    throw new AnabranchError(
      'invalid-input',
      `The input does not fit ${tool.name}:\n${z.prettifyError(input.error)}\n`,
      {
        hint: 'Correct it and call again.',
      },
    )
  }
  return { tool, input: input.data }
}

async function changesOf(engine: Engine, before: Files, after: Files | undefined) {
  if (!after || after.tree === before.tree) return {}
  return { changes: await countChanges(engine.store.objects, before.tree, after.tree) }
}

const remembered = perEngine(() => new LRUCache<string, Promise<ToolOutcome>>({ max: 500 }))

/** Ten forks that run one search do the work once. */
function runRemembered(tool: Tool, call: ToolCall, input: unknown): Promise<ToolOutcome> {
  // Another branch's files can move on while the caller's stay the same.
  if ((input as { branch?: string }).branch !== undefined) return tool.run(call, input)
  const outcomes = remembered(call.engine)
  const key = JSON.stringify([call.branch.run, tool.name, input, call.files])
  let outcome = outcomes.get(key)
  if (!outcome) {
    // Shared work must not end because the branch that asked first was stopped.
    outcome = tool.run({ ...call, signal: call.engine.closing }, input)
    outcomes.set(key, outcome)
    outcome.catch(() => outcomes.delete(key))
  }
  return outcome
}
