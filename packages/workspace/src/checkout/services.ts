import type { Socket } from 'node:net'
import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { AnabranchError, headline, type Notice, toAnabranchError } from '@anabranch/core'
import type { ServiceSpec, ServiceState, Services } from '../api/checkout.ts'
import type { Access } from '../api/types.ts'
import type { Execution, Launch } from '../shell/execute.ts'
import { portsOf } from '../shell/ports.ts'
import { isAtWork, listMembers, type ProcessTree } from '../shell/process-tree.ts'

const MAX_SERVICES = 16
const LOG_CHARACTERS = 200_000
const GRACE_MS = 3000
const POLL_MS = 50
const RESTART_WAIT_MS = 60_000
const SETTLE_WAIT_MS = 10_000
const SETTLED_POLLS = 3

const DAEMON =
  '\n[The command exited and left a process running, which was ended with it. A service must stay in the foreground: drop the `&`, or the option that makes it a daemon.]\n'

export type CommandRequest = Pick<
  Launch,
  'command' | 'timeoutMs' | 'signal' | 'onOutput' | 'streamed' | 'graceMs'
>

/** `processTree` is missing if the command was stopped before it began. */
export type StartCommand = (
  request: CommandRequest,
) => Promise<{ processTree?: ProcessTree; done: Promise<Execution> }>

interface Service {
  spec: ServiceSpec
  state: Pick<ServiceState, 'status' | 'exitCode' | 'startedAt'>
  processTree?: ProcessTree
  /** The end of its output, and the length of the whole. */
  log: string
  length: number
  readTo: number
  /** It was restarted, and does not yet listen as it did. */
  restarting: boolean
  readonly stopping: AbortController
  ended: Promise<void>
}

const isRunning = ({ state }: Service) => state.status === 'running'

/** As in `npm-run-dev` or `postgres`: the first plain words of the command's last part. */
function nameFor(command: string): string {
  const words = (
    command
      .trim()
      .split(/&&|;|\n/)
      .at(-1) ?? ''
  )
    .trim()
    .split(/\s+/)
  const [program = '', ...rest] = words.filter((word) => word !== 'exec' && !/^\w+=/.test(word))
  const end = rest.findIndex((word) => !/^[a-z][\w.:-]*$/i.test(word))
  const name = [basename(program), ...rest.slice(0, end < 0 ? 2 : Math.min(end, 2))].join('-')
  return (
    name
      .replace(/[^\w.-]+/g, '-')
      .replace(/^\W+|\W+$/g, '')
      .slice(0, 32) || 'service'
  )
}

interface Dependencies {
  startCommand: StartCommand
  connect(port: number): Promise<Socket>
  /** Where the system does not tell which ports a process has, this one is tried. */
  readonly usualPort: number
  mask(): Access['mask']
}

/** The services of one checkout. */
export function createServices({ startCommand, connect, usualPort, mask }: Dependencies) {
  const services = new Map<string, Service>()
  const running = () => [...services.values()].filter(isRunning)

  function named(name: string): Service {
    const service = services.get(name)
    if (service) return service
    const names = [...services.keys()].join(', ')
    throw new AnabranchError('unknown-service', `There is no service "${headline(name)}".`, {
      hint: names ? `This branch has: ${names}.` : 'This branch has none.',
      kind: 'not-found',
    })
  }

  const accepts = (port: number) =>
    connect(port).then(
      (socket) => Boolean(socket.destroy()),
      () => false,
    )

  async function listeningPorts({ processTree }: Service): Promise<number[]> {
    if (process.platform !== 'linux') return (await accepts(usualPort)) ? [usualPort] : []
    return processTree ? portsOf(await listMembers(processTree)) : []
  }

  async function stateOf(service: Service): Promise<ServiceState> {
    if (isRunning(service) && !service.restarting)
      service.spec = { ...service.spec, ports: await listeningPorts(service) }
    return { ...service.spec, ...service.state }
  }

  async function launch(spec: ServiceSpec, restarting: boolean): Promise<Service> {
    const stopping = new AbortController()
    const state = { status: 'running', exitCode: null, startedAt: Date.now() } as const
    const service: Service = {
      spec,
      state,
      stopping,
      restarting,
      log: '',
      length: 0,
      readTo: 0,
      ended: Promise.resolve(),
    }
    const log = (text: string) => {
      service.length += text.length
      service.log += text
      if (service.log.length > 2 * LOG_CHARACTERS) service.log = service.log.slice(-LOG_CHARACTERS)
    }
    const { signal } = stopping
    const { write: onOutput, end } = mask()?.stream(log) ?? { write: log, end: () => {} }
    const starting = startCommand({
      command: spec.command,
      timeoutMs: Infinity,
      graceMs: GRACE_MS,
      streamed: true,
      signal,
      onOutput,
    })
    services.delete(spec.name)
    services.set(spec.name, service)
    service.ended = starting
      .then(({ done }) => done.finally(end))
      .then(
        ({ ending, exitCode, leftRunning }) => {
          if (leftRunning) log(DAEMON)
          service.state = { ...state, exitCode, status: ending === 'exited' ? 'exited' : 'stopped' }
        },
        (error) => {
          log(`\n[${toAnabranchError(error).message}]\n`)
          service.state = { ...state, status: 'exited' }
        },
      )
    service.processTree = (await starting).processTree
    const ended = [...services.values()].filter((other) => !isRunning(other))
    for (const { spec } of ended.slice(0, -MAX_SERVICES)) services.delete(spec.name)
    return service
  }

  const hasPrinted = ({ log }: Service, text?: string) =>
    !text || stripVTControlCharacters(log).includes(text)

  async function poll(
    service: Service,
    isReady: () => Promise<boolean>,
    timeoutMs: number,
    signal?: AbortSignal,
  ) {
    const deadline = performance.now() + timeoutMs
    for (;;) {
      signal?.throwIfAborted()
      if (!isRunning(service)) return 'ended'
      if (await isReady()) return 'ready'
      if (performance.now() >= deadline) return 'timed-out'
      await Promise.race([sleep(POLL_MS), service.ended])
    }
  }

  /** Gives a test for polling, which passes once the service has been found waiting a few times in a row. */
  function hasSettled({ processTree }: Service) {
    let calm = 0
    return async () => {
      calm = processTree && (await isAtWork(processTree)) ? 0 : calm + 1
      return calm >= SETTLED_POLLS
    }
  }

  async function awaitRestart(service: Service): Promise<string> {
    const { name, ports, readyText } = service.spec
    // A service may take any free port, so only their number is compared.
    const isBack = async () =>
      hasPrinted(service, readyText) && (await listeningPorts(service)).length >= ports.length
    let outcome = await poll(service, isBack, RESTART_WAIT_MS)
    // A database listens while it still recovers.
    if (
      outcome === 'ready' &&
      !readyText &&
      (await poll(service, hasSettled(service), SETTLE_WAIT_MS)) === 'ended'
    )
      outcome = 'ended'
    service.restarting = false
    if (outcome === 'ready') return name
    const lastLine = headline(stripVTControlCharacters(service.log).trim().split('\n').at(-1) ?? '', 200)
    return `${name} (${outcome === 'ended' ? `which has exited: ${lastLine}` : 'which is not ready yet'})`
  }

  const api: Services = {
    list: () => Promise.all([...services.values()].map(stateOf)),

    async start(command, given) {
      const taken = (name: string) => running().some(({ spec }) => spec.name === name)
      if (given !== undefined && (!/^\w[\w.-]{0,39}$/.test(given) || taken(given))) {
        throw new AnabranchError(
          'invalid-service-name',
          `A new service cannot be named "${headline(given)}".`,
          {
            hint: taken(given)
              ? 'One of that name is running. Stop it first.'
              : 'Use up to 40 letters, digits, "-", "_" and ".".',
          },
        )
      }
      if (running().length >= MAX_SERVICES) {
        throw new AnabranchError('too-many-services', `A branch can run ${MAX_SERVICES} services at once.`, {
          hint: 'Stop one first.',
          kind: 'conflict',
        })
      }
      let name = given ?? nameFor(command)
      for (let count = 2; taken(name); count++) name = `${nameFor(command)}-${count}`
      const service = await launch({ name, command, ports: [] }, false)
      return { ...service.spec, ...service.state }
    },

    async read(name, after) {
      const service = named(name)
      const wanted = service.length - Math.min(after ?? service.readTo, service.length)
      const kept = Math.min(wanted, service.log.length, LOG_CHARACTERS)
      if (after === undefined) service.readTo = service.length
      return {
        text: service.log.slice(service.log.length - kept),
        cursor: service.length,
        skipped: wanted - kept,
      }
    },

    async wait(name, { port, text, isStartup, settled, timeoutMs, signal }) {
      const service = named(name)
      const isCalm = settled ? hasSettled(service) : async () => true
      const listens = async () =>
        port === undefined || (port === 'any' ? (await listeningPorts(service)).length > 0 : accepts(port))
      const outcome = await poll(
        service,
        async () => hasPrinted(service, text) && (await listens()) && isCalm(),
        timeoutMs,
        signal,
      )
      if (outcome === 'ready' && text && isStartup) service.spec = { ...service.spec, readyText: text }
      return outcome
    },

    async stop(name) {
      const service = named(name)
      service.stopping.abort()
      await service.ended
    },
  }

  return {
    api,

    async specs(): Promise<ServiceSpec[]> {
      await Promise.all(running().map(stateOf))
      return running().map(({ spec }) => spec)
    },

    /** Starts recorded services in order, each once the last is ready, since it may depend on that one. */
    async restart(specs: readonly ServiceSpec[], isWanted: () => boolean): Promise<Notice[]> {
      const reports: string[] = []
      for (const spec of specs) if (isWanted()) reports.push(await awaitRestart(await launch(spec, true)))
      const message = `Services were started again on this branch's own files, without what they held in memory: ${reports.join(', ')}.`
      return reports.length === 0 ? [] : [{ code: 'services-restarted', message }]
    },
  }
}
