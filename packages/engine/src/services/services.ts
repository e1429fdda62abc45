import {
  AnabranchError,
  type BranchRecord,
  headline,
  type Service,
  type ServiceLog,
  toAnabranchError,
} from '@anabranch/core'
import { headOf, type Kernel } from '@anabranch/graph'
import { sameFiles } from '@anabranch/workspace'
import { appendEdit } from '../edits/edit-step.ts'

/** Those of the branch's open checkout, or else those that its head records. */
export async function listServices(kernel: Kernel, { id, run }: BranchRecord): Promise<Service[]> {
  const live = (await kernel.workspace.openCheckout(id)?.services.list()) ?? []
  const idle = kernel.workspace
    .servicesOf(run, headOf(kernel, id))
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

async function serviceNamed(kernel: Kernel, branch: BranchRecord, name: string): Promise<Service> {
  const service = (await listServices(kernel, branch)).find((each) => each.name === name)
  if (service) return service
  throw new AnabranchError('unknown-service', `Branch ${branch.number} has no service "${headline(name)}".`, {
    hint: 'List its services with `anabranch ps`.',
    kind: 'not-found',
  })
}

export async function readServiceLog(
  kernel: Kernel,
  branch: BranchRecord,
  name: string,
  after = 0,
): Promise<ServiceLog> {
  const { status } = await serviceNamed(kernel, branch, name)
  const checkout = status === 'idle' ? undefined : kernel.workspace.openCheckout(branch.id)
  return checkout?.services.read(name, after) ?? { text: '', cursor: 0, skipped: 0 }
}

/** Without a step, the service would start again in forks, and when the checkout next opens. */
async function recordStop(kernel: Kernel, { id, run }: BranchRecord, name: string) {
  const { workspace } = kernel
  const head = headOf(kernel, id)
  const checkout = workspace.openCheckout(id)
  await checkout?.sync(head)
  const { files, notices } = (await checkout?.snapshot()) ?? {
    files: await workspace.withoutService(run, head, name),
    notices: [],
  }
  if (sameFiles(files, head)) return
  const lead = `The user stopped the service ${name}.`
  await appendEdit(kernel, id, { files, notices, lead, name: () => `You stopped ${name}` })
}

export async function stopService(kernel: Kernel, branch: BranchRecord, name: string): Promise<Service[]> {
  const { scheduler, store, workspace } = kernel
  const { status } = await serviceNamed(kernel, branch, name)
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
    await recordStop(kernel, branch, name)
  })
  // A branch at work takes the step between two model calls, which may be long.
  if (isWorking)
    recording.catch((error) =>
      console.error(`A service's stop was not recorded: ${toAnabranchError(error).message}`),
    )
  else await recording
  return listServices(kernel, branch)
}
