import { AnabranchError, type Environment } from '@anabranch/core'

export type Protocol = 'anthropic' | 'openai'

export interface Connection {
  readonly protocol: Protocol
  readonly baseUrl: string
  /** Null for a server that needs none. */
  readonly apiKey: string | null
  /** Sent with every request. Like the key, they go to this address alone. */
  readonly headers?: Readonly<Record<string, string>>
  readonly proxy?: Environment['proxy']
}

export const DEFAULT_URLS: Readonly<Record<Protocol, string>> = {
  anthropic: 'https://api.anthropic.com',
  openai: 'https://api.openai.com/v1',
}

/** One spelling per address, so that a key can be tied to it. */
export function normalizeUrl(protocol: Protocol, text: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new AnabranchError(
      'bad-server-url',
      "The model server's address is not a plain HTTP or HTTPS URL.",
      {
        hint: `Write it like ${DEFAULT_URLS[protocol]} or http://localhost:8080, with no password or query.`,
      },
    )
  }
  const path = url.pathname.replace(/\/+$/, '')
  // The Anthropic SDK adds /v1 by itself.
  return url.origin + (protocol === 'anthropic' ? path.replace(/\/v1$/, '') : path)
}

export function checkKey(key: string): string {
  if (/^[\x21-\x7e]+$/.test(key)) return key
  throw new AnabranchError('bad-key', 'The API key has a space or another character that no key has.', {
    hint: 'Copy the key again, with nothing around it.',
  })
}

/** Headers that frame a request, which no setting may change. */
const RESERVED_HEADER =
  /^(host|content-(length|type|encoding)|transfer-encoding|connection|keep-alive|upgrade|expect)$/

/** Reads one `Name: value` a line. An error quotes nothing, since a value may be a secret. */
export function parseHeaders(text = ''): Connection['headers'] {
  const headers = text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return []
    const [, name = '', value = ''] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([\x20-\x7e]+)$/.exec(line.trim()) ?? []
    if (name && !RESERVED_HEADER.test(name.toLowerCase())) return [[name.toLowerCase(), value] as const]
    throw new AnabranchError('bad-header', `Line ${index + 1} of the custom headers cannot be sent.`, {
      hint: 'Write one "Name: value" a line, in ASCII. Headers such as Host and Content-Length cannot be set.',
    })
  })
  return headers.length > 0 ? Object.fromEntries(headers) : undefined
}

/** As curl does, this takes an address without a scheme for an HTTP proxy. */
export function checkProxy(proxy: Environment['proxy']): Connection['proxy'] {
  const checked = (text: string | undefined, variable: string) => {
    const url = text && !text.includes('://') ? `http://${text}` : text
    if (!url || (URL.canParse(url) && /^(https?|socks5?):/i.test(url))) return url
    throw new AnabranchError('bad-proxy', `${variable} is not the address of an HTTP or SOCKS5 proxy.`, {
      hint: 'Write it like http://proxy.example.com:3128, or unset it.',
    })
  }
  return (
    proxy && { ...proxy, http: checked(proxy.http, 'HTTP_PROXY'), https: checked(proxy.https, 'HTTPS_PROXY') }
  )
}
