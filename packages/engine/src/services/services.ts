import {
  AnabranchError,
  type BranchRecord,
  headline,
  type Service,
  type ServiceLog,
  toAnabranchError,
} from '@anabranch/core'
import { bindAll, headOf, type Needs } from '@anabranch/graph'
import { sameFiles } from '@anabranch/workspace'
import type { Edits } from '../edits/edits.ts'

/** Those of the branch's open checkout, or else those that its head records. */
async function listServices(deps: ServicesDeps, { id, run }: BranchRecord): Promise<Service[]> {
  const live = (await deps.workspace.openCheckout(id)?.services.list()) ?? []
  const idle = deps.workspace
    .servicesOf(run, headOf(deps, id))
    .filter((recorded) => !live.some(({ name }) => name === recorded.name))
    .map((recorded) => ({ ...recorded, status: 'idle' as const, exitCode: null, startedAt: null }))
  return [...live, ...idle].map(({ name, command, status, ports, exitCode, startedAt }) => ({
    name,
    command,
    status,
    ports: status === 'running' || status === 'idle' ? [...ports] : [],
    exitCode,
    startedAt,
  }))
}

async function serviceNamed(deps: ServicesDeps, branch: BranchRecord, name: string): Promise<Service> {
  const service = (await listServices(deps, branch)).find((each) => each.name === name)
  if (service) return service
  throw new AnabranchError('unknown-service', `Branch ${branch.number} has no service "${headline(name)}".`, {
    hint: 'List its services with `anabranch ps`.',
    kind: 'not-found',
  })
}

async function readServiceLog(
  deps: ServicesDeps,
  branch: BranchRecord,
  name: string,
  after = 0,
): Promise<ServiceLog> {
  const { status } = await serviceNamed(deps, branch, name)
  const checkout = status === 'idle' ? undefined : deps.workspace.openCheckout(branch.id)
  return checkout?.services.read(name, after) ?? { text: '', cursor: 0, skipped: 0 }
}

/** Without a step, the service would start again in forks, and when the checkout next opens. */
async function recordStop(deps: ServicesDeps, { id, run }: BranchRecord, name: string) {
  const { workspace } = deps
  const head = headOf(deps, id)
  const checkout = workspace.openCheckout(id)
  await checkout?.sync(head)
  const { files, notices } = (await checkout?.snapshot()) ?? {
    files: await workspace.withoutService(run, head, name),
    notices: [],
  }
  if (sameFiles(files, head)) return
  const lead = `The user stopped the service ${name}.`
  await deps.edits.appendEdit(id, { files, notices, lead, name: () => `You stopped ${name}` })
}

async function stopService(deps: ServicesDeps, branch: BranchRecord, name: string): Promise<Service[]> {
  const { scheduler, store, workspace } = deps
  const { status } = await serviceNamed(deps, branch, name)
  if (status === 'idle' && branch.status === 'waiting') {
    throw new AnabranchError('approval-pending', `Branch ${branch.number} waits for an approval.`, {
      hint: 'Answer that first. The service is not running meanwhile.',
      kind: 'conflict',
    })
  }
  if (status !== 'idle') await workspace.openCheckout(branch.id)?.services.stop(name)
  const isWorking = scheduler.isBusy(branch.id)
  const recording = scheduler.withLock(branch.id, async () => {
    // A step would answer the call that waits. That call's own step records the stop.
    if (store.branches.get(branch.id).status === 'waiting') return
    // An idle one may have been started again while this waited.
    const services = workspace.openCheckout(branch.id)?.services
    if (status === 'idle' && (await services?.list())?.some((each) => each.name === name))
      await services?.stop(name)
    await recordStop(deps, branch, name)
  })
  // A branch at work takes the step between two model calls, which may be long.
  if (isWorking)
    recording.catch((error) =>
      console.error(`A service's stop was not recorded: ${toAnabranchError(error).message}`),
    )
  else await recording
  return listServices(deps, branch)
}

export type ServicesDeps = Needs<'workspace' | 'scheduler'> & { edits: Edits }

/** The processes that go on running in a branch's checkout. */
export const createServices = (deps: ServicesDeps) => ({
  ...bindAll(deps, { listServices, readServiceLog, stopService }),
  close() {},
})
