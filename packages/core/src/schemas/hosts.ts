/** A name, an address or `*.name`, with an optional port. An IPv6 address is in brackets. */
const HOST_PATTERN = /^(\*\.)?([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*\.?|\[[\da-f:.]+\])(?::(\d{1,5}))?$/iu

export interface HostPattern {
  readonly host: string
  /** It stands for the names under `host`, and not for `host` itself. */
  readonly subdomains: boolean
  readonly port: number | null
}

/** One spelling for each host: lower case, Punycode, addresses in their usual form, and no final dot. */
export const hostOf = (url: URL) => url.hostname.replace(/\.$/, '')

export function parseHostPattern(text: string): HostPattern | null {
  const [, star, host, port] = HOST_PATTERN.exec(text) ?? []
  const url = `http://${host}:${port ?? 80}`
  if (!host || !URL.canParse(url)) return null
  return { host: hostOf(new URL(url)), subdomains: star !== undefined, port: port ? Number(port) : null }
}

/** Without a port, a pattern allows every port. */
export const allowsHost = (patterns: readonly string[], host: string, port?: number) =>
  patterns.map(parseHostPattern).some((pattern) => {
    if (!pattern || (pattern.port !== null && pattern.port !== port)) return false
    return pattern.subdomains ? host.endsWith(`.${pattern.host}`) : host === pattern.host
  })

/** By its spelling alone. Any other name may still resolve to this machine. */
export const isLoopbackName = (host: string) =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost)$/.test(host)
