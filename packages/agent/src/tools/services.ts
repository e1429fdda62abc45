import { stripVTControlCharacters } from 'node:util'
import { AnabranchError, formatBytes, headline } from '@anabranch/core'
import type { Checkout, ServiceState } from '@anabranch/workspace'
import * as z from 'zod'
import { keepOutput } from './kept-output.ts'
import { refusedInPlan } from './plan-mode.ts'
import { defineTool, type ToolCall, type ToolOutcome } from './tool.ts'

const WAIT_SECONDS = 60
const MAX_WAIT_SECONDS = 3600
/** For a service that names no sign of being ready, and is still busy. */
const START_SECONDS = 5

type ServiceCall = ToolCall<'checkout' | 'objects' | 'record'>

function stateOf({ status, exitCode, ports }: ServiceState): string {
  if (status === 'exited') return exitCode === null ? 'could not run' : `exited with status ${exitCode}`
  if (status === 'stopped') return 'stopped'
  return ports.length === 0 ? 'running, on no port yet' : `running on port ${ports.join(', ')}`
}

const describe = (service: ServiceState) => `Service ${service.name}: ${stateOf(service)}`

/** Every result comes with a snapshot, since services write files as they run. */
async function withSnapshot(
  checkout: Checkout,
  lines: string[],
  outcome: Omit<ToolOutcome, 'content'> = {},
): Promise<ToolOutcome> {
  const { files, notices } = await checkout.snapshot()
  const content = [...lines, ...notices.map(({ message }) => `[${message}]`)]
    .filter((line) => line !== '')
    .join('\n')
  return {
    ...outcome,
    content,
    files,
    detail: { ...outcome.detail, ...(notices.length > 0 && { notices: [...notices] }) },
  }
}

/** A service's new output and its state. `problem` fails the call. */
async function report({ branch }: ServiceCall, checkout: Checkout, name: string, problem?: string) {
  const { text, skipped } = await checkout.services.read(name)
  const service = (await checkout.services.list()).find((each) => each.name === name)
  const { output, shown } = keepOutput(branch.objects, text)
  const lines = [
    skipped > 0 ? `[${formatBytes(skipped)} of earlier output was not kept]` : '',
    stripVTControlCharacters(shown),
    `[${[service && describe(service), problem].filter(Boolean).join('. ')}]`,
  ]
  const badge = service?.status === 'exited' ? `exit ${service.exitCode}` : service?.status
  return withSnapshot(checkout, lines, { failed: problem !== undefined, detail: { badge, output } })
}

/** Stopping the branch ends only the wait. The call still returns, so that its step records the service. */
const unlessStopped = <T>(waiting: Promise<T>, signal: AbortSignal) =>
  waiting.catch((error) => {
    if (!signal.aborted) throw error
    return 'stopped' as const
  })

const problemOf = (outcome: string, seconds: number) =>
  ({
    ended: 'It has ended',
    stopped: 'The wait was stopped',
    'timed-out': `It was not ready within ${seconds} s`,
  })[outcome]

export async function startService(
  call: ServiceCall,
  {
    command,
    name: given,
    ready,
    timeout,
  }: { command: string; name?: string; ready?: string; timeout?: number },
): Promise<ToolOutcome> {
  const { branch, files, signal } = call
  if (branch.record().options.plan) throw refusedInPlan('Starting a service')
  const checkout = await branch.checkout(files, signal)
  const { name } = await checkout.services.start(command, given)
  const seconds = Math.min(
    timeout ?? (ready ? WAIT_SECONDS : START_SECONDS),
    ready ? MAX_WAIT_SECONDS : START_SECONDS,
  )
  const until = ready ? { text: ready, isStartup: true } : { settled: true }
  const outcome = await unlessStopped(
    checkout.services.wait(name, { ...until, timeoutMs: seconds * 1000, signal }),
    signal,
  )
  const hasFinished = (await checkout.services.list()).some(
    (each) => each.name === name && each.exitCode === 0,
  )
  const isFine = !ready && (outcome !== 'ended' || hasFinished)
  return report(call, checkout, name, isFine ? undefined : problemOf(outcome, seconds))
}

export const serviceTool = defineTool({
  name: 'service',
  description:
    'Manage the services that bash started with `background`. `list` shows them and their ports, `read` gives the output that is new since you last looked, ' +
    '`wait` waits until a port accepts connections or a text is in the output, and `stop` ends one.',
  input: z.object({
    action: z.enum(['list', 'read', 'wait', 'stop']),
    name: z.string().optional().describe('The service. Not needed if there is only one.'),
    port: z
      .int()
      .min(1)
      .max(65_535)
      .optional()
      .describe('For wait. With neither this nor text, any port of the service will do.'),
    text: z.string().min(1).optional().describe('For wait.'),
    timeout: z.number().positive().optional().describe(`For wait, in seconds: ${WAIT_SECONDS} by default.`),
  }),
  title: ({ action, name = 'service' }) =>
    ({ list: 'List services', read: `Read ${name}`, wait: `Wait for ${name}`, stop: `Stop ${name}` })[action],
  async run(call: ServiceCall, { action, port, text, timeout = WAIT_SECONDS, ...input }) {
    const { branch, files, signal } = call
    if (action === 'stop' && branch.record().options.plan) throw refusedInPlan('Stopping a service')
    const checkout = await branch.checkout(files, signal)
    const { services } = checkout
    const all = await services.list()
    if (action === 'list') {
      const lines = all.map((service) => `${describe(service)}\n  ${headline(service.command, 300)}`)
      return withSnapshot(checkout, lines.length > 0 ? lines : ['There are no services.'])
    }
    const name = input.name ?? onlyName(all)
    if (action === 'stop') await services.stop(name)
    if (action !== 'wait') return report(call, checkout, name)
    const seconds = Math.min(timeout, MAX_WAIT_SECONDS)
    const until = {
      port: port ?? (text ? undefined : ('any' as const)),
      text,
      timeoutMs: seconds * 1000,
      signal,
    }
    return report(
      call,
      checkout,
      name,
      problemOf(await unlessStopped(services.wait(name, until), signal), seconds),
    )
  },
})

function onlyName(services: readonly ServiceState[]): string {
  const running = services.filter(({ status }) => status === 'running')
  const [only, other] = running.length > 0 ? running : services
  if (only && !other) return only.name
  throw new AnabranchError(
    'unknown-service',
    only ? 'There are several services.' : 'There are no services.',
    {
      hint: only
        ? `Name one of: ${services.map(({ name }) => name).join(', ')}.`
        : 'Start one with bash and `background`.',
    },
  )
}
