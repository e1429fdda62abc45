import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import type { Socket } from 'node:net'
import { join } from 'node:path'
import type { BranchId, Environment, Notice, RefusedHost, RunId } from '@anabranch/core'
import type { CommandOwner, RulesOf } from '../rules/rules.ts'
import type { Resolver } from './addresses.ts'
import { createProxy } from './proxy.ts'
import { HostRefused, routeTo } from './rule.ts'
import { newSocketFolder } from './socket-folder.ts'
import { proxyFor } from './upstream.ts'

/** Where a private network has the proxy. No usual server takes this port, and the system gives it to no client. */
const PORT = 31280
const MAX_CONNECTIONS = 2048
const MAX_NOTICES = 10

interface Caller {
  readonly owner: CommandOwner
  readonly environment: Environment
}

interface Client extends Caller {
  readonly refused: Map<string, Notice>
}

function proxyVariables(password: string): Record<string, string> {
  const url = `http://branch:${password}@127.0.0.1:${PORT}`
  const usual = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: 'localhost,127.0.0.1,::1,0.0.0.0,.localhost' }
  const lowerCase = Object.entries(usual).map(([name, value]) => [name.toLowerCase(), value])
  return { ...usual, ...Object.fromEntries(lowerCase), YARN_HTTP_PROXY: url, YARN_HTTPS_PROXY: url }
}

/** These tools take a refused tunnel for a fault of the network, and would try again for up to a minute. */
const NO_RETRIES = {
  npm_config_fetch_retries: '0',
  pnpm_config_fetch_retries: '0',
  PIP_RETRIES: '0',
  UV_HTTP_RETRIES: '0',
  CARGO_NET_RETRY: '0',
}

/** The one way out of every private network: a proxy on a Unix socket, with a password for each checkout. */
export function createGateway(rulesOf: RulesOf, resolver: Resolver, onRefusal: (run: RunId) => void) {
  const passwords = new Map<BranchId, string>()
  const clients = new Map<string, Client>()
  const lastRefused = new Map<BranchId, RefusedHost & { run: RunId }>()
  const sockets = new Set<Socket>()
  let listening: Promise<string> | undefined

  const route = ({ owner, environment }: Caller, url: URL) =>
    routeTo(resolver, { ...rulesOf(owner), environment }, url)

  function noteRefusal({ owner: { id: branch, run }, refused }: Client, { message, notice }: HostRefused) {
    // The limit also keeps a service that tries without end from flooding the explorer.
    if (refused.has(message) || refused.size >= MAX_NOTICES) return
    refused.set(message, notice)
    if (!branch || !notice.host) return
    lastRefused.set(branch, { run, branch, host: notice.host, at: Date.now() })
    onRefusal(run)
  }

  const server = createProxy((password) => {
    const client = clients.get(password)
    if (!client) return undefined
    return (url) =>
      route(client, url).then(
        (found) => ({ ...found, url, via: proxyFor(client.environment, url) }),
        (error: unknown) => {
          // No such name exists, so there is nothing to allow. A browser asks for one to log in to the proxy.
          const isReal = !url.hostname.endsWith('.invalid')
          if (error instanceof HostRefused && isReal) noteRefusal(client, error)
          throw error
        },
      )
  })
  server.maxConnections = MAX_CONNECTIONS
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))

  async function listen() {
    const folder = await newSocketFolder()
    await once(server.listen(join(folder, 'socket')), 'listening')
    return folder
  }

  return {
    route,
    /** What the processes of a checkout need to use the proxy. It stays the same until `dismiss`. */
    async admit(checkout: BranchId, caller: Caller) {
      const password = passwords.get(checkout) ?? randomUUID()
      const refused = clients.get(password)?.refused ?? new Map<string, Notice>()
      passwords.set(checkout, password)
      clients.set(password, { ...caller, refused })
      listening ??= listen()
      return {
        variables: { ...proxyVariables(password), ...NO_RETRIES },
        hostSockets: [{ path: join(await listening, 'socket'), port: PORT }],
      }
    },
    /** The hosts that a checkout was refused since this was last asked. */
    takeRefusals(checkout: BranchId): Notice[] {
      const refused = clients.get(passwords.get(checkout) ?? '')?.refused
      const notices = [...(refused?.values() ?? [])]
      refused?.clear()
      return notices
    },
    /** For each branch, whichever of its processes asked: a check, a service, or a person's command or shell. */
    lastRefusals: (inRun: RunId): RefusedHost[] =>
      [...lastRefused.values()].flatMap(({ run, ...refusal }) => (run === inRun ? [refusal] : [])),
    dismiss(checkout: BranchId) {
      clients.delete(passwords.get(checkout) ?? '')
      passwords.delete(checkout)
    },
    async close() {
      if (!listening) return
      const folder = await listening
      server.close()
      for (const socket of sockets) socket.destroy()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
