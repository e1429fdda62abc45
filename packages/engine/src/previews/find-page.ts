import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import type { Checkout, ServiceState } from '@anabranch/workspace'

/** A dev server may compile its first page before it answers. */
const ANSWER_MS = 10_000

export interface Listener {
  readonly service: string
  readonly port: number
  /** It answers `/` with a page, or leads to one. An API does neither. */
  readonly hasPage: boolean
}

async function probe(checkout: Checkout, service: string, port: number): Promise<Listener[]> {
  try {
    const socket = await checkout.connect(port)
    const asking = request({
      createConnection: () => socket,
      headers: { host: `127.0.0.1:${port}`, accept: 'text/html' },
      signal: AbortSignal.timeout(ANSWER_MS),
    })
    asking.on('error', () => socket.destroy())
    const [{ statusCode = 0, headers }] = (await once(asking.end(), 'response')) as [IncomingMessage]
    asking.destroy()
    const isHtml = statusCode !== 404 && /html/.test(headers['content-type'] ?? '')
    return [{ service, port, hasPage: isHtml || headers.location !== undefined }]
  } catch {
    // It speaks something else, as a database does.
    return []
  }
}

/** Finds which of a checkout's services speak HTTP, pages first. */
export async function findListeners(
  checkout: Checkout,
  services: readonly ServiceState[],
): Promise<Listener[]> {
  const answers = services.flatMap(({ name, ports }) => ports.map((port) => probe(checkout, name, port)))
  return (await Promise.all(answers)).flat().sort((a, b) => Number(b.hasPage) - Number(a.hasPage))
}
