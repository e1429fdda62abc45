import { lookup } from 'node:dns/promises'
import { BlockList, isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'

/** `local` is the loopback, or a link-local address such as a cloud's metadata service. `own` is an interface's. */
export type AddressClass = 'local' | 'own' | 'remote'

export interface Resolver {
  lookup(host: string): Promise<string[]>
  classify(address: string): AddressClass
}

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4')

/** A list also matches its IPv4 addresses where they are written as IPv6. */
function listOf(subnets: readonly string[]) {
  const list = new BlockList()
  for (const [address = '', bits] of subnets.map((subnet) => subnet.split('/'))) {
    if (bits) list.addSubnet(address, Number(bits), familyOf(address))
    else list.addAddress(address, familyOf(address))
  }
  return list
}

const LOOPBACK = ['127.0.0.0/8', '0.0.0.0/8', '::/96']
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10']
const METADATA = ['100.100.100.200', 'fd00:ec2::254']
const LOCAL = listOf([...LOOPBACK, ...LINK_LOCAL, ...METADATA])

const ownAddresses = () =>
  Object.values(networkInterfaces()).flatMap((each = []) => each.map(({ address }) => address))

export function classifyAddress(address: string, own = ownAddresses()): AddressClass {
  const [bare = ''] = address.split('%')
  if (LOCAL.check(bare, familyOf(bare))) return 'local'
  return listOf(own).check(bare, familyOf(bare)) ? 'own' : 'remote'
}

export const systemResolver: Resolver = {
  lookup: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  classify: classifyAddress,
}
