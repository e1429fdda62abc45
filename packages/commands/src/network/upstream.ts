import { once } from 'node:events'
import { type IncomingMessage, type RequestOptions, request as requestHttp } from 'node:http'
import { request as requestHttps } from 'node:https'
import { connect, type Socket } from 'node:net'
import { type Environment, hostOf } from '@anabranch/core'
import { portOf } from './registries.ts'
import type { Route } from './rule.ts'

/** An allowed host, and the proxy that the user's own requests to it go through. */
export interface Destination extends Route {
  readonly url: URL
  readonly via?: URL
}

export function proxyFor({ proxy }: Environment, url: URL): URL | undefined {
  const address = url.protocol === 'http:' ? proxy?.http : (proxy?.https ?? proxy?.http)
  const names = [hostOf(url), `${hostOf(url)}:${portOf(url)}`].map((name) => `.${name}`)
  const isBypassed = (proxy?.bypass?.toLowerCase().match(/[^\s,]+/g) ?? []).some(
    (entry) => entry === '*' || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, '.'))),
  )
  if (!address || isBypassed) return undefined
  return new URL(address.includes('://') ? address : `http://${address}`)
}

const endpointOf = (url: URL) => ({ host: hostOf(url).replace(/^\[|\]$/g, ''), port: portOf(url) })

function askProxy(via: URL, options: RequestOptions) {
  const credentials = Buffer.from(decodeURIComponent(`${via.username}:${via.password}`)).toString('base64')
  const headers = {
    ...options.headers,
    ...(via.username && { 'proxy-authorization': `Basic ${credentials}` }),
  }
  const request = via.protocol === 'https:' ? requestHttps : requestHttp
  return request({ ...options, ...endpointOf(via), headers, agent: false })
}

export const sendRequest = ({ url, via, lookup }: Destination, options: RequestOptions) =>
  via
    ? askProxy(via, { ...options, path: url.href })
    : requestHttp({ ...options, ...endpointOf(url), path: url.pathname + url.search, lookup, agent: false })

export async function openTunnel({ url, via, lookup }: Destination, signal: AbortSignal): Promise<Socket> {
  if (!via) {
    const socket = connect({ ...endpointOf(url), lookup, signal, allowHalfOpen: true })
    await once(socket, 'connect')
    return socket
  }
  const path = `${hostOf(url)}:${portOf(url)}`
  const request = askProxy(via, { method: 'CONNECT', path, headers: { host: path }, signal }).end()
  const [{ statusCode }, socket, head] = (await once(request, 'connect')) as [IncomingMessage, Socket, Buffer]
  if (statusCode === 200) {
    socket.unshift(head)
    return socket
  }
  socket.destroy()
  throw new Error(`the user's proxy answered ${statusCode}`)
}
