import { AnabranchError, wellFormedJson } from '@anabranch/core'

export type Protocol = 'anthropic' | 'openai'

export interface Connection {
  readonly protocol: Protocol
  readonly baseUrl: string
  /** Null for a server that needs none. */
  readonly apiKey: string | null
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

const wellFormedFetch: typeof fetch = (url, init) =>
  fetch(url, typeof init?.body === 'string' ? { ...init, body: wellFormedJson(init.body) } : init)

/** What an SDK is given: its key, its fetch, and headers for every request. */
export function clientOptionsOf({ baseUrl, apiKey }: Connection) {
  const headers = {
    // Neither SDK starts without a key, and one would look for it on disk. So they get a stand-in that is never sent.
    ...(apiKey === null && { Authorization: null }),
    // llama-server drops a connection after a stream without saying so. Without TLS, a new one costs nothing.
    ...(baseUrl.startsWith('http:') && { Connection: 'close' }),
  }
  return { apiKey: apiKey ?? 'none', fetch: wellFormedFetch, headers }
}
