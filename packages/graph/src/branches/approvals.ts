import { openCalls } from '@anabranch/conversation'
import {
  AnabranchError,
  type AnswerApproval,
  type Approval,
  type BranchId,
  type BranchRecord,
  type RunId,
  type RunRecord,
} from '@anabranch/core'
import type { Store } from '@anabranch/store'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { hasOwnApproval } from '../record/children.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { appendToolResult } from '../steps/append.ts'
import { enqueue, inheritEnvironment } from './control.ts'

const allowedCommandsKey = (run: RunRecord) => `allowed-commands:${run.project ?? run.id}`
const allowedCommands = (records: Records, run: RunRecord) =>
  records.store.preferences.get<string[]>(allowedCommandsKey(run)) ?? []

/** External tools that need no approval, each in one run or, with null, in all of the project's. */
type ToolPermission = { tool: string; run: RunId | null }

// The key is stored, so it keeps its name though it serves any external tool.
const allowedToolsKey = (project: string | null) => `mcp-allowed-tools:${project}`
const allowedTools = ({ store }: Records, run: RunRecord) =>
  store.preferences.get<ToolPermission[]>(allowedToolsKey(run.project)) ?? []

/** For when a project's tools are set up anew, since the same name may then be another tool. */
export const forgetAllowedTools = (preferences: Store['preferences'], project: string) =>
  preferences.set(allowedToolsKey(project), [])

export function isAllowed(kernel: Kernel, branch: BranchRecord, { call, command, tool }: Approval): boolean {
  if (optionsOf(kernel, branch).autoApprove || kernel.grants.get(branch.id) === call) return true
  const run = runOf(kernel, branch.run)
  if (tool)
    return allowedTools(kernel, run).some((each) => each.tool === tool && (each.run ?? run.id) === run.id)
  return kernel.commands.abilities(branch).confinesFiles || allowedCommands(kernel, run).includes(command)
}

function remember(records: Records, run: RunRecord, { command, tool }: Approval, scope: 'run' | 'always') {
  if (tool) {
    const permission = { tool, run: scope === 'run' ? run.id : null }
    records.store.preferences.set(allowedToolsKey(run.project), [...allowedTools(records, run), permission])
  } else if (scope === 'run')
    records.store.runs.update(run, { options: { ...run.options, autoApprove: true } })
  else records.store.preferences.set(allowedCommandsKey(run), [...allowedCommands(records, run), command])
}

export const deniedText = ({ tool }: Approval) =>
  `The user did not allow this ${tool ? 'call' : 'command'}. Do without it, or finish as blocked and say why you need it.`

/** A waiting branch has no loop, so an approval survives a restart, and its answer starts the loop again. */
export function answerApproval(kernel: Kernel, given: string, answer: AnswerApproval): BranchRecord {
  const { store } = kernel
  const branch = resolveBranch(kernel, given)
  const asker = store.branches
    .childrenOf(branch)
    .find((child) => child.origin === 'agent' && child.approval?.call === answer.call)
  if (asker && !hasOwnApproval(branch)) {
    if (answer.environment) kernel.environments.set(branch.id, answer.environment)
    answerApproval(kernel, asker.id, answer)
    return store.branches.get(branch.id)
  }
  const [call] = openCalls(kernel.history.at(branch.head))
  if (!call || branch.approval?.call !== answer.call || !hasOwnApproval(branch)) {
    throw new AnabranchError('not-waiting', `Branch ${branch.number} is not waiting for that approval.`, {
      hint: 'It may have been answered elsewhere. Look at the branch again.',
      kind: 'conflict',
    })
  }
  const { approval } = branch
  const run = runOf(kernel, branch.run)
  if (answer.environment) kernel.environments.set(branch.id, answer.environment)

  store.transaction(() => {
    if (answer.decision !== 'deny') kernel.grants.set(branch.id, approval.call)
    if (answer.decision === 'run' || answer.decision === 'always')
      remember(kernel, run, approval, answer.decision)
    // What a subagent or a script asked for is one part of the call, and the driver refuses that part alone.
    if (answer.decision === 'deny' && approval.call === branch.head) {
      appendToolResult(kernel, branch.id, call, {
        content: deniedText(approval),
        failed: true,
        detail: { notRun: true, badge: 'denied' },
      })
    }
    if (answer.decision === 'deny') enqueue(kernel, branch.id)
    enqueueAllowed(kernel, run, branch.id)
  })
  return store.branches.get(branch.id)
}

/** Lets every waiting branch of the run go on whose command is now allowed. */
export function enqueueAllowed(kernel: Kernel, run: RunRecord, answered?: BranchId) {
  for (const branch of kernel.store.branches.ofRun(run.id)) {
    if (!branch.approval || branch.hidden || !isAllowed(kernel, branch, branch.approval)) continue
    if (answered) inheritEnvironment(kernel, answered, branch.id)
    enqueue(kernel, branch.id)
  }
}
