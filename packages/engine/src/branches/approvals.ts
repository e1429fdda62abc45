import {
  AnabranchError,
  type AnswerApproval,
  type Approval,
  type BranchId,
  type BranchRecord,
  type RunRecord,
  type StepId,
} from '@anabranch/core'
import { type Engine, perEngine } from '../engine.ts'
import { allowTool, isToolAllowed } from '../mcp/leave.ts'
import { appendToolResult } from '../record/append.ts'
import { openCalls } from '../record/calls.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { hasOwnApproval, lendEnvironment, wake } from './control.ts'
import { optionsOf } from './state.ts'

/** The head at which each branch was allowed its next call. A model server may use a call's id again. */
const grants = perEngine(() => new Map<BranchId, StepId>())

const rememberedFor = (run: RunRecord) => `allowed-commands:${run.project ?? run.id}`
const remembered = (engine: Engine, run: RunRecord) =>
  engine.store.preferences.get<string[]>(rememberedFor(run)) ?? []

export function isAllowed(engine: Engine, branch: BranchRecord, { command, tool }: Approval): boolean {
  if (optionsOf(engine, branch).autoApprove || grants(engine).get(branch.id) === branch.head) return true
  const run = runOf(engine, branch.run)
  if (tool) return isToolAllowed(engine, run, tool)
  return engine.workspace.runner.sandboxed || remembered(engine, run).includes(command)
}

function remember(engine: Engine, run: RunRecord, { command, tool }: Approval, reach: 'run' | 'always') {
  if (tool) allowTool(engine, run, tool, reach)
  else if (reach === 'run') engine.store.runs.update(run, { options: { ...run.options, autoApprove: true } })
  else engine.store.preferences.set(rememberedFor(run), [...remembered(engine, run), command])
}

/** A waiting branch has no loop, so an approval survives a restart, and its answer starts the loop again. */
export function answerApproval(engine: Engine, given: string, answer: AnswerApproval): BranchRecord {
  const { store } = engine
  const branch = resolveBranch(engine, given)
  const asker = store.branches
    .childrenOf(branch)
    .find((child) => child.origin === 'agent' && child.approval?.call === answer.call)
  if (asker && !hasOwnApproval(branch)) {
    if (answer.environment) engine.environments.set(branch.id, answer.environment)
    answerApproval(engine, asker.id, answer)
    return store.branches.get(branch.id)
  }
  const [call] = openCalls(engine.history.at(branch.head))
  if (!call || branch.approval?.call !== answer.call || !hasOwnApproval(branch)) {
    throw new AnabranchError('not-waiting', `Branch ${branch.number} is not waiting for that approval.`, {
      hint: 'It may have been answered elsewhere. Look at the branch again.',
      kind: 'conflict',
    })
  }
  const { approval } = branch
  const run = runOf(engine, branch.run)
  if (answer.environment) engine.environments.set(branch.id, answer.environment)

  store.transaction(() => {
    if (answer.decision !== 'deny') grants(engine).set(branch.id, branch.head)
    if (answer.decision === 'run' || answer.decision === 'always')
      remember(engine, run, approval, answer.decision)
    if (answer.decision === 'deny') {
      const content = `The user did not allow this ${approval.tool ? 'call' : 'command'}. Do without it, or finish as blocked and say why you need it.`
      appendToolResult(engine, branch.id, call, {
        content,
        failed: true,
        detail: { notRun: true, badge: 'denied' },
      })
      wake(engine, branch.id)
    }
    wakeAllowed(engine, run, branch.id)
  })
  return store.branches.get(branch.id)
}

/** Lets every waiting branch of the run go on whose command is now allowed. */
export function wakeAllowed(engine: Engine, run: RunRecord, answered?: BranchId) {
  for (const branch of engine.store.branches.ofRun(run.id)) {
    if (!branch.approval || branch.hidden || !isAllowed(engine, branch, branch.approval)) continue
    if (answered) lendEnvironment(engine, answered, branch.id)
    wake(engine, branch.id)
  }
}
