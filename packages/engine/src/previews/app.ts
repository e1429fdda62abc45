import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import {
  type BranchRecord,
  type DevCommand,
  type Environment,
  type ErrorBody,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { headOf, optionsOf } from '@anabranch/graph'
import type { Checkout, ServiceState } from '@anabranch/workspace'
import { devCommandEnded, neverListened, noDevCommand } from './errors.ts'
import { findListeners } from './find-page.ts'
import type { PreviewsDeps } from './previews.ts'

const LOG_CHARACTERS = 20_000
const USUAL_PORT = 3000
/** The name of the service that runs the dev command. */
const DEV_SERVICE = 'preview'
const STARTING_MS = 100
const RUNNING_MS = 500

export interface AppPlan {
  readonly step: StepRecord
  readonly branch: BranchRecord | undefined
  /** It shows the branch's head as that moves. Otherwise it stays on `step`. */
  readonly follows: boolean
  readonly command: DevCommand | null
  readonly environment: Environment
}

/** The web server that a preview shows: a service that was there already, or else the dev command. */
export interface App {
  readonly plan: AppPlan
  /** There while it listens. */
  target: { service: string; port: number; connect(): Promise<Duplex> } | null
  error: ErrorBody | null
  /** It is gone through no fault of its own, as when its checkout closed, and should be found again. */
  lost: boolean
  log: string
  /** Ends the dev command. A service that the branch started is left running. */
  stop(): Promise<void>
}

const serviceCommand = ({ command }: DevCommand) =>
  `export PORT=\${PORT:-${USUAL_PORT}} BROWSER=none; ${command}`

/** Returns the name of the service to show, having started the dev command unless the branch serves a page itself. */
async function chooseService(checkout: Checkout, command: DevCommand | null, port: number | null) {
  const running = (await checkout.services.list()).filter(({ status }) => status === 'running')
  const earlier = running.find(({ name }) => name === DEV_SERVICE)
  if (command && earlier?.command === serviceCommand(command)) return { service: DEV_SERVICE, port }
  if (command && earlier) await checkout.services.stop(DEV_SERVICE)
  const candidates = running.filter((each) => !command || each !== earlier)
  const listeners = await findListeners(checkout, candidates)
  const found = listeners.find((each) => (port === null ? each.hasPage || !command : each.port === port))
  if (found) return found
  if (!command) throw noDevCommand()
  return { service: (await checkout.services.start(serviceCommand(command), DEV_SERVICE)).name, port }
}

function portOf({ ports }: ServiceState, wanted: number | null, usual: number): number | undefined {
  const sorted = ports.toSorted((a, b) => a - b)
  return sorted.find((port) => port === (wanted ?? usual)) ?? (wanted === null ? sorted[0] : undefined)
}

async function serve(deps: PreviewsDeps, app: App, signal: AbortSignal, onListening: () => void) {
  const { step, branch, follows, command, environment } = app.plan
  const owner = branch ?? { run: step.run, options: {} }
  const hasNetwork = optionsOf(deps, owner).network
  // The branch's own checkout must not gain the network, so a command that wants it gets a copy.
  const needsCopy = command?.network && !hasNetwork && deps.commands.abilities(owner).privateNetwork
  const isOwn = follows && branch && !needsCopy
  const { checkout, access } = await (isOwn
    ? deps.checkouts.checkoutOfBranch(branch, environment)
    : deps.checkouts.checkoutOfStep(step, branch, { environment, network: needsCopy || undefined }))
  let closed = false
  void checkout.closed.then(() => {
    closed = true
  })
  const log = access.mask.stream((text) => {
    app.log = (app.log + stripVTControlCharacters(text)).slice(-LOG_CHARACTERS)
  })
  let isDevCommand = false
  try {
    const chosen = await chooseService(
      checkout,
      command,
      checkout.port === null ? (command?.port ?? null) : null,
    )
    isDevCommand = command !== null && chosen.service === DEV_SERVICE
    const deadline = Date.now() + (command?.waitSeconds ?? 0) * 1000
    for (let cursor = 0; !signal.aborted; await sleep(app.target ? RUNNING_MS : STARTING_MS)) {
      if (needsCopy && follows && branch)
        await checkout.sync({ tree: headOf(deps, branch.id).tree, layers: step.layers })
      const service = (await checkout.services.list()).find(({ name }) => name === chosen.service)
      if (closed || !service || (service.status !== 'running' && !isDevCommand)) {
        app.lost = true
        return
      }
      const output = await checkout.services.read(service.name, cursor)
      cursor = output.cursor
      log.write(output.text)
      if (service.status !== 'running') throw devCommandEnded(service)
      // A server that restarts itself has no port for a moment, and keeps the one that it had.
      const port = portOf(service, chosen.port, checkout.port ?? USUAL_PORT)
      if (port !== undefined && port !== app.target?.port) {
        app.target = { service: service.name, port, connect: () => checkout.connect(port) }
        onListening()
      }
      if (!app.target && command && Date.now() > deadline) throw neverListened(command, chosen.port)
    }
  } finally {
    app.target = null
    log.end()
    if (!isOwn) await checkout.close()
    else if (isDevCommand && !closed && !app.lost) await checkout.services.stop(DEV_SERVICE)
  }
}

/** Starts once `previous` has stopped, so that a branch never runs two dev commands. */
export function startApp(
  deps: PreviewsDeps,
  plan: AppPlan,
  previous: App | null,
  onListening: () => void,
): App {
  const stopping = new AbortController()
  const ended = Promise.resolve(previous?.stop())
    .then(() => (stopping.signal.aborted ? undefined : serve(deps, app, stopping.signal, onListening)))
    .catch((error) => {
      app.error = toAnabranchError(error).toJSON()
    })
  const app: App = {
    plan,
    target: null,
    error: null,
    lost: false,
    log: '',
    stop() {
      stopping.abort()
      return ended
    },
  }
  return app
}
