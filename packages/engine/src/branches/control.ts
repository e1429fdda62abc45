import {
  type BranchId,
  type BranchOptions,
  type BranchRecord,
  type GoOn,
  type Instruction,
  isActive,
  type Origin,
  type Send,
} from '@anabranch/core'
import { childrenOfOpenCall } from '../agents/children.ts'
import { type Engine, perEngine } from '../engine.ts'
import { closeOpenCalls } from '../record/append.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { admit, checkCanGoOn } from './admit.ts'
import { withOptions } from './create.ts'
import { composeInstruction } from './instruction.ts'
import { compileSchema } from './output-schema.ts'
import { environmentOf } from './state.ts'

/** Continues a branch. One that is running reads the message before its next model call. */
export async function sendToBranch(
  engine: Engine,
  given: string,
  request: Send,
  origin: Origin = 'person',
): Promise<BranchRecord> {
  const branch = resolveBranch(engine, given)
  return goOn(engine, branch, request, await composeInstruction(engine, branch.run, { ...request, origin }))
}

/** Goes on from the head, after a stop, a restart, a fault or a raised budget. */
export async function resumeBranch(engine: Engine, given: string, request: GoOn = {}): Promise<BranchRecord> {
  const branch = resolveBranch(engine, given)
  const hasSaidAll = branch.status === 'ended' && !branch.result?.reason && branch.inbox.length === 0
  if (hasSaidAll) checkCanGoOn(engine, engine.store.steps.get(branch.head))
  if (request.options?.schema) await compileSchema(request.options.schema)
  return goOn(engine, branch, request)
}

async function goOn(
  engine: Engine,
  before: BranchRecord,
  request: GoOn,
  message?: Instruction,
): Promise<BranchRecord> {
  const { id } = before
  const environment = request.environment ?? environmentOf(engine, before)
  const run = runOf(engine, before.run)
  const settings = await admit(engine, {
    run,
    parent: before,
    settings: before.settings,
    wish: request,
    environment,
    count: 0,
  })
  if (engine.loops.isStopping(id)) await engine.loops.settled(id)

  engine.environments.set(id, environment)
  const { options, inbox } = engine.store.branches.get(id)
  return engine.store.transaction(() => {
    const now = engine.store.branches.get(id)
    if (message && !isActive(now) && childrenOfOpenCall(engine, now).length > 0) closeOpenCalls(engine, id)
    engine.store.branches.update(id, {
      settings,
      options: withOptions(options, request.options),
      inbox: message ? [...inbox, message] : inbox,
    })
    return wake(engine, id)
  })
}

/** Branches that were stopped until they were last woken. An agent among them takes its stopped children along. */
export const wokenFromStop = perEngine(() => new Set<BranchId>())

/** Queues a branch that is at rest. */
export function wake(engine: Engine, id: BranchId): BranchRecord {
  const branch = engine.store.branches.get(id)
  if (isActive(branch)) return branch
  engine.loops.start(id)
  if (branch.status === 'stopped') wokenFromStop(engine).add(id)
  const parent = parentWaitingFor(engine, branch)
  if (parent) {
    lendEnvironment(engine, id, parent.id)
    wake(engine, parent.id)
  }
  return engine.store.branches.update(id, { status: 'queued', result: null, approval: null, archived: false })
}

/** After a restart a branch has no key, and goes on with that of the caller whose action wakes it. */
export function lendEnvironment({ environments }: Engine, from: BranchId, to: BranchId) {
  const environment = environments.get(from)
  if (environment && !environments.has(to)) environments.set(to, environment)
}

/** An agent that waits for its child's approval must go back to watching when the child moves. */
function parentWaitingFor(engine: Engine, child: BranchRecord) {
  const parent =
    child.origin === 'agent' && child.parent ? engine.store.branches.find(child.parent) : undefined
  return parent?.approval && !hasOwnApproval(parent) ? parent : undefined
}

/** The approval that a branch waits for is its own call's, and not a child's that it passes on. */
export const hasOwnApproval = ({ head, approval }: BranchRecord) => approval?.call === head

/** Stops a branch and the forks that agents made under it, and returns once they are at rest. */
export async function stopBranch(engine: Engine, given: string): Promise<BranchRecord> {
  const { branches } = engine.store
  const root = resolveBranch(engine, given)
  const family = [root]
  for (const member of family)
    family.push(...branches.childrenOf(member).filter(({ origin }) => origin === 'agent'))
  await Promise.all(
    family.map(async ({ id }) => {
      await engine.loops.stop(id)
      if (branches.find(id)?.status === 'waiting') branches.update(id, { status: 'stopped', approval: null })
    }),
  )
  const parent = parentWaitingFor(engine, root)
  // A stop brings no key to go on with.
  if (parent && engine.environments.has(parent.id)) wake(engine, parent.id)
  else if (parent) branches.update(parent.id, { status: 'interrupted', approval: null })
  return branches.get(root.id)
}

export async function changeBranch(
  engine: Engine,
  given: string,
  change: { label?: string; options?: BranchOptions },
) {
  if (change.options?.schema) await compileSchema(change.options.schema)
  const { id, label, options } = resolveBranch(engine, given)
  return engine.store.branches.update(id, {
    label: change.label ?? label,
    options: withOptions(options, change.options),
  })
}
