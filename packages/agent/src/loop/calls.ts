import { posix } from 'node:path'
import { type Call, OUTCOME_UNKNOWN } from '@anabranch/conversation'
import { AnabranchError, type Approval, type Hash, isCallerError, toAnabranchError } from '@anabranch/core'
import { ApprovalNeeded, type BranchHandle } from '@anabranch/graph'
import { changedFiles, countChanges } from '@anabranch/trees'
import { LRUCache } from 'lru-cache'
import { settingsOf } from '../context/context.ts'
import { withNestedInstructions } from '../setup/on-demand.ts'
import type { Setups } from '../setup/project.ts'
import { parseArguments } from '../tools/arguments.ts'
import { refusedInPlan, withoutChanges } from '../tools/plan-mode.ts'
import type { Tool, ToolCall, ToolOutcome } from '../tools/tool.ts'
import type { Toolbox } from './toolbox.ts'

const DISK_FULL: ToolOutcome = {
  content:
    'The disk filled up during this call, so its changes to the files were thrown away. It may have had effects elsewhere. Do not repeat it unless it will write less or the user has made room.',
  failed: true,
  detail: { badge: 'disk full' },
}

/** Gives a function that runs one call and records its result, or returns the approval that it must wait for. */
export function createCallRunner(tools: Toolbox, setups: Setups) {
  const shared = new LRUCache<string, Promise<ToolOutcome>>({ max: 500 })

  /** Caches read-only calls by input and files, so that forks which run the same search do the work once. */
  function runShared(tool: Tool, call: ToolCall, input: unknown): Promise<ToolOutcome> {
    // A call that reads another branch is not cached: that branch's files are not in the key.
    if (!tool.readOnly || (input as { branch?: string }).branch !== undefined) return tool.run(call, input)
    // Nor is one with hidden files: branches hide different ones, and each collects secrets to mask as it reads.
    const hides = [call.branch.run(), call.branch.record()].some(({ options }) => options.hide?.length)
    if (hides) return tool.run(call, input)
    const key = JSON.stringify([call.branch.record().run, tool.name, input, call.files])
    let outcome = shared.get(key)
    if (!outcome) {
      // Shared work must not end because the branch that asked first was stopped.
      outcome = tool.run({ ...call, signal: new AbortController().signal }, input)
      shared.set(key, outcome)
      outcome.catch(() => shared.delete(key))
    }
    return outcome
  }

  return async (branch: BranchHandle, call: Call, signal: AbortSignal): Promise<Approval | undefined> => {
    const { head, inFlight, options } = branch.record()
    const { tree, layers } = branch.history.at(head).record
    const found = tools.find(call.name)
    let outcome: ToolOutcome = OUTCOME_UNKNOWN
    if (inFlight !== call.id || !found?.unrepeatable) {
      try {
        const { tool, input } = parseCall(branch, found, call)
        if (options.plan && tool.edits) throw refusedInPlan(tool.name)
        const command = tool.command?.(input)
        const approval = command !== undefined && branch.approvalFor(command, tool.external && tool.name)
        if (approval) return approval
        if (tool.unrepeatable) branch.markStarted(call.id)
        branch.show('tool', tool.title(input))
        outcome = await runShared(tool, { id: call.id, branch, files: { tree, layers }, signal }, input)
      } catch (error) {
        if (error instanceof ApprovalNeeded) return error.approval
        // The branch still fails, since only a person can make room. The model reads why when it is resumed.
        if (toAnabranchError(error).code === 'disk-full') branch.appendResult(call, DISK_FULL)
        if (!isCallerError(error)) throw error
        outcome = { content: `${error.message} ${error.hint}`, failed: true }
      }
    }
    if (options.plan) outcome = withoutChanges(outcome, { tree, layers })
    const after = outcome.files?.tree ?? tree
    const changes = after === tree ? {} : { changes: await countChanges(branch.objects, tree, after) }
    const paths = await pathsWorkedOn(branch, call, outcome, tree, after)
    outcome = await withNestedInstructions(setups, branch, outcome.files ?? { tree, layers }, paths, outcome)
    branch.transaction(() => {
      branch.appendResult(call, { ...outcome, detail: { ...outcome.detail, ...changes } })
      outcome.afterwards?.()
    })
    return undefined
  }
}

function parseCall(branch: BranchHandle, tool: Tool | undefined, call: Call) {
  if (!tool || (tool.external && !settingsOf(branch).tools.some(({ name }) => name === call.name))) {
    throw new AnabranchError('unknown-tool', `There is no tool "${call.name}".`, {
      hint: 'Use one of the listed tools.',
    })
  }
  return { tool, input: parseArguments(tool, call.input) }
}

/** The files that a call read or changed, and a folder that a command moved to. */
async function pathsWorkedOn(
  branch: BranchHandle,
  call: Call,
  outcome: ToolOutcome,
  before: Hash,
  after: Hash,
) {
  const changed = after === before ? [] : await changedFiles(branch.objects, before, after)
  const folder = /^cd ([\w@][\w@./-]*)/.exec(String(call.input.command))?.[1]
  return [
    ...(outcome.reads ?? []),
    ...(folder ? [posix.join(folder, '/')] : []),
    ...changed.map(({ path }) => path),
  ]
}
