import { isIP, type LookupFunction } from 'node:net'
import { AnabranchError, allowsHost, hostOf, isLoopbackName, type Notice } from '@anabranch/core'
import type { Rules } from '../rules/rules.ts'
import type { Resolver } from './addresses.ts'
import { isRegistry, portOf } from './registries.ts'

/** How to connect to a host that is allowed. */
export interface Route {
  /** Gives only the addresses that were checked, since a second look-up could give others. */
  readonly lookup?: LookupFunction
}

/** The branch may not reach a host. Its notice has a `host` if allowing that would help. */
export class HostRefused extends AnabranchError {
  readonly notice: Notice
  constructor(host: string, isLocal: boolean) {
    super(
      isLocal ? 'host-is-local' : 'host-not-allowed',
      isLocal
        ? `${host} leads to the user's own machine or its link, so it was refused.`
        : `${host} is not an allowed host, so it was refused.`,
      {
        hint: isLocal
          ? 'No allowed host can lead there. Only --network does.'
          : `Trying again will not help. The user can allow it on the branch's card, with --allow-host ${host}, or with --allow-registries or --network.`,
        kind: 'forbidden',
      },
    )
    this.notice = { code: this.code, message: `${this.message} ${this.hint}`, ...(!isLocal && { host }) }
  }
}

const pinnedTo =
  (addresses: readonly string[], failure: Error | null): LookupFunction =>
  (_host, { all }, done) => {
    const found = addresses.map((address) => ({ address, family: isIP(address) }))
    process.nextTick(() =>
      all ? done(failure, found) : done(failure, found[0]?.address ?? '', found[0]?.family),
    )
  }

/** The one rule for what a branch reaches while its network is off. A host that is not allowed is not even looked up. */
export async function routeTo(
  resolver: Resolver,
  { run, options: { allowHosts, allowRegistries }, environment }: Rules,
  url: URL,
): Promise<Route> {
  const [host, port] = [hostOf(url), portOf(url)]
  if (isLoopbackName(host)) throw new HostRefused(host, true)
  const literal = host.replace(/^\[|\]$/g, '')
  if (isIP(literal) && resolver.classify(literal) === 'local') throw new HostRefused(host, true)
  const isAllowed =
    allowsHost(allowHosts, host, port) ||
    (allowRegistries && (await isRegistry(environment, run.project, url)))
  if (!isAllowed) throw new HostRefused(host, false)
  if (isIP(literal)) return {}

  // Behind a proxy, a name may not resolve here. Without one, connecting then fails with this error.
  const found = await resolver.lookup(host).catch((error: Error) => error)
  if (found instanceof Error) return { lookup: pinnedTo([], found) }
  if (found.some((address) => resolver.classify(address) !== 'remote')) throw new HostRefused(host, true)
  return { lookup: pinnedTo(found, null) }
}
