import { AnabranchError, type ErrorBody, type ErrorKind, type ParamNames, type Routes } from '@anabranch/core'
import type * as z from 'zod'

export interface ServerAddress {
  /** The server's origin. Any path or fragment is ignored. */
  url: string
  token: string
}

type Params<Key> = [ParamNames<Key>] extends [never] ? unknown : { params: Record<ParamNames<Key>, string> }

type Query<Spec> = Spec extends { query: infer Schema extends z.ZodType }
  ? { query?: Partial<z.output<Schema>> }
  : unknown

type Body<Spec> = Spec extends { body: infer Schema }
  ? { body: Schema extends z.ZodType ? z.input<Schema> : Blob | ReadableStream<Uint8Array> }
  : unknown

export type CallInput<Key extends keyof Routes> = Params<Key> &
  Query<Routes[Key]> &
  Body<Routes[Key]> & { signal?: AbortSignal }

/** A download comes as the `Response`, to be read as the caller likes. */
export type CallOutput<Key extends keyof Routes> = Routes[Key]['response'] extends infer Schema extends
  z.ZodType
  ? z.output<Schema>
  : Response

export interface Client {
  readonly address: ServerAddress
  /** `call('GET /runs/:run', { params: { run } })`. Rejects with the server's `AnabranchError`. */
  call<Key extends keyof Routes>(
    key: Key,
    ...input: object extends CallInput<Key> ? [CallInput<Key>?] : [CallInput<Key>]
  ): Promise<CallOutput<Key>>
}

interface RawInput {
  params?: Record<string, string>
  query?: Record<string, unknown>
  body?: unknown
  signal?: AbortSignal
}

const KINDS: Record<number, ErrorKind> = {
  400: 'invalid',
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not-found',
  409: 'conflict',
  413: 'too-large',
  503: 'unavailable',
}

/** Sends one request, and turns any failure into an `AnabranchError`. */
export async function send(address: ServerAddress, key: string, input: RawInput = {}): Promise<Response> {
  const [method, template = ''] = key.split(' ')
  const path = template.replace(/:(\w+)/g, (_, name: string) => pathSegment(name, input.params?.[name]))
  const url = new URL(`/api${path}`, address.url)
  for (const [name, value] of Object.entries(input.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value))
  }
  const headers: Record<string, string> = { authorization: `Bearer ${address.token}` }
  const init: RequestInit & { duplex?: 'half' } = { method, headers, signal: input.signal }
  if (input.body instanceof Blob || input.body instanceof ReadableStream) {
    headers['content-type'] = 'application/octet-stream'
    init.body = input.body
    init.duplex = 'half'
  } else if (input.body !== undefined) {
    headers['content-type'] = 'application/json'
    init.body = JSON.stringify(input.body)
  }

  const response = await fetch(url, init).catch((cause: unknown) => {
    input.signal?.throwIfAborted()
    throw new AnabranchError('server-unreachable', `The Anabranch server at ${url.origin} does not answer.`, {
      hint: 'Start it again with `npm start` or `anabranch serve`.',
      kind: 'unavailable',
      cause,
    })
  })
  if (response.ok) return response
  const { error } = (await response.json().catch(() => ({}))) as { error?: ErrorBody }
  throw new AnabranchError(
    error?.code ?? 'bad-response',
    error?.message ?? `The server answered ${response.status}.`,
    {
      hint: error?.hint ?? 'Check that this address belongs to Anabranch.',
      kind: KINDS[response.status] ?? 'internal',
    },
  )
}

/** URLs drop empty and dotted segments, which would turn a mistyped id into another route. */
function pathSegment(name: string, value = ''): string {
  if (!/^\.*$/.test(value)) return encodeURIComponent(value)
  throw new AnabranchError(`unknown-${name}`, `There is no ${name} ${JSON.stringify(value)}.`, {
    hint: `Give the id of a ${name}.`,
    kind: 'not-found',
  })
}

export function createClient(address: ServerAddress): Client {
  return {
    address,
    async call(key: string, input?: unknown) {
      const response = await send(address, key, input as RawInput | undefined)
      return (response.headers.has('content-disposition') ? response : await response.json()) as never
    },
  }
}
