import { isLoopbackName, wellFormedJson } from '@anabranch/core'
import { EnvHttpProxyAgent, Pool, type RequestInit as UndiciInit, fetch as undiciFetch } from 'undici'
import type { Connection } from './connection.ts'
import { readErrorBody } from './error-body.ts'

const MINUTE = 60_000

/** What an SDK is given: its key, its fetch, its time limit, and headers for every request. */
export function clientOptionsOf({ baseUrl, apiKey, headers: custom, proxy }: Connection) {
  const { protocol, hostname } = new URL(baseUrl)
  const isLoopback = isLoopbackName(hostname)
  // A local server such as Ollama sends nothing while a request waits in its queue or its prompt is read.
  const timeout = (protocol === 'http:' || isLoopback ? 24 * 60 : 10) * MINUTE
  const dispatcher = new EnvHttpProxyAgent({
    // An empty text keeps the agent from reading this process's variables, which are not the caller's.
    httpProxy: (!isLoopback && proxy?.http) || '',
    httpsProxy: (!isLoopback && proxy?.https) || '',
    noProxy: proxy?.bypass ?? '',
    // Many proxies open tunnels to port 443 only.
    proxyTunnel: false,
    factory: (origin, options) =>
      new Pool(origin, { ...options, headersTimeout: timeout, bodyTimeout: timeout }),
  })

  async function send(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    const body = typeof init.body === 'string' ? wellFormedJson(init.body) : init.body
    const response = await undiciFetch(String(url), { ...init, body, dispatcher } as UndiciInit)
    if (response.status < 400) return response as Response
    // Each SDK reads only its own maker's errors, and drops the words of any other.
    const error = readErrorBody(await response.text())
    return Response.json({ error }, { status: response.status, headers: [...response.headers] })
  }

  const headers = {
    // Neither SDK starts without a key, and one would look for it on disk. So they get a stand-in that is never sent.
    ...(apiKey === null && { Authorization: null }),
    // llama-server drops a connection after a stream without saying so. Without TLS, a new one costs nothing.
    ...(protocol === 'http:' && { Connection: 'close' }),
    ...custom,
  }
  return { apiKey: apiKey ?? 'none', fetch: send, timeout, headers }
}
