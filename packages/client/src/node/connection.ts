import { setMaxListeners } from 'node:events'
import {
  type Branch,
  type BranchId,
  type Environment,
  environmentFrom,
  isActive,
  type ServerEvent,
} from '@anabranch/core'
import { type Client, createClient, type ServerAddress } from '../client.ts'
import { watchEvents } from '../events.ts'
import { mcpVariables } from './mcp-variables.ts'
import { dataFolder, findOwner, startDetachedOwner, untilOwned } from './owner.ts'
import { overHttp } from './transport.ts'
import { addVariables, passingVariables } from './variables.ts'

/** A program's connection to the owner of the data folder. While it is open, a detached owner stays up. */
export interface OwnerConnection {
  readonly client: Client
  /** This process's folder, shell variables and keys, to send with whatever starts work. */
  readonly environment: Environment
  /** Aborts, with the error as its reason, if the server goes away. */
  readonly lost: AbortSignal
  /** Returns how to stop listening. */
  listen(listener: (event: ServerEvent) => void): () => void
  /** Resolves with the first value that `read` gives. It reads now, and after each event that `concerns` it. */
  poll<T>(read: () => Promise<T | false>, concerns: (event: ServerEvent) => boolean): Promise<T>
  /** Resolves with the branch once it passes `test`. */
  until(branch: BranchId, test: (branch: Branch) => boolean): Promise<Branch>
  close(): void
}

export async function connectToOwner(home = dataFolder()): Promise<OwnerConnection> {
  let attempts = 0
  return untilOwned(home, async () => {
    let owner = await findOwner(home)
    // If another process won the race to start a server, it gets time to answer before one more is started.
    if (!owner && attempts++ % 4 === 0) {
      await startDetachedOwner(home)
      owner = await findOwner(home)
    }
    const connection = owner && (await attach(owner))
    // The server does not store variables' values, so a branch that was started earlier needs them sent again.
    if (connection) addVariables(connection.environment, await connection.client.call('GET /variables', {}))
    return connection
  })
}

/** Resolves to nothing if the server was just leaving. */
function attach(address: ServerAddress): Promise<OwnerConnection | undefined> {
  const client = passingVariables(createClient(address, overHttp))
  const listeners = new Set<(event: ServerEvent) => void>()
  const closed = new AbortController()
  const lost = new AbortController()
  // A script may wait for any number of branches.
  setMaxListeners(0, lost.signal)

  function listen(listener: (event: ServerEvent) => void) {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }

  const poll: OwnerConnection['poll'] = async (read, concerns) => {
    let wake = () => {}
    const onLost = () => wake()
    const stopListening = listen((event) => (event.type === 'reset' || concerns(event)) && wake())
    lost.signal.addEventListener('abort', onLost)
    try {
      for (;;) {
        lost.signal.throwIfAborted()
        const changed = new Promise<void>((resolve) => {
          wake = resolve
        })
        const value = await read()
        if (value !== false) return value
        await changed
      }
    } finally {
      stopListening()
      lost.signal.removeEventListener('abort', onLost)
    }
  }

  // An event can be older than the request that started the branch, so only a fresh read decides.
  const until: OwnerConnection['until'] = (id, test) =>
    poll(
      () => client.call('GET /branches/:branch', { params: { branch: id } }).then((now) => test(now) && now),
      (event) => {
        const mayBeGone = event.type === 'changed' && ['graph', 'runs'].includes(event.topic)
        return mayBeGone || (event.type === 'branch' && event.value.id === id && test(event.value))
      },
    )

  const environment = { ...environmentFrom(process.env, process.cwd()), mcp: mcpVariables(process.cwd()) }
  const connection: OwnerConnection = {
    client,
    environment,
    lost: lost.signal,
    listen,
    poll,
    until,
    close: () => closed.abort(),
  }
  return new Promise((resolve) => {
    let connected = false
    void watchEvents(address, {
      signal: closed.signal,
      transport: overHttp,
      onEvent(event) {
        if (event.type === 'ready') {
          connected = true
          resolve(connection)
        }
        for (const listener of listeners) listener(event)
      },
      onLost(error) {
        // One break may only mean that this process fell behind; a second in a row means that the server is gone.
        if (connected) {
          connected = false
          return
        }
        closed.abort()
        lost.abort(error)
        resolve(undefined)
      },
    })
  })
}

/** A branch that waits for an approval counts as idle only if `approve` cannot get it an answer. */
export async function untilIdle(
  connection: OwnerConnection,
  id: BranchId,
  approve?: (branch: Branch) => Promise<void>,
  stopped?: AbortSignal,
): Promise<Branch> {
  for (let asked: string | undefined; ; ) {
    const branch = await connection.until(id, (now) => !isActive(now) && !(now.approval && stopped?.aborted))
    if (!branch.approval || !approve || branch.approval.call === asked) return branch
    asked = branch.approval.call
    await approve(branch)
  }
}

/** The explorer's address. Token and place travel in the fragment, which no server sees. */
export function explorerUrl(
  { url, token }: ServerAddress,
  place: { project?: string; run?: string } = {},
): string {
  const parts = Object.entries({ token, ...place }).filter(([, value]) => value !== undefined)
  return `${url}/#${parts.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&')}`
}
