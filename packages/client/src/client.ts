import { AnabranchError, type ErrorBody, type ErrorKind, type ParamNames, type Routes } from '@anabranch/core'
import type * as z from 'zod'
import { type HttpReply, type HttpRequest, overFetch, type Transport } from './transport.ts'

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
  Body<Routes[Key]> & {
    signal?: AbortSignal
    /** The server does a POST's work once, however often it comes with this key. */
    idempotencyKey?: string
  }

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
  idempotencyKey?: string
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

function unreachable({ url }: ServerAddress, { signal }: RawInput, cause: unknown): never {
  signal?.throwIfAborted()
  const message = `The Anabranch server at ${new URL(url).origin} does not answer.`
  throw new AnabranchError('server-unreachable', message, {
    hint: 'Start it again with `npm start` or `anabranch serve`.',
    kind: 'unavailable',
    cause,
  })
}

async function readJson(reply: HttpReply): Promise<unknown> {
  let text = ''
  for await (const piece of reply.text()) text += piece
  return JSON.parse(text)
}

/** Sends one request, and turns any failure into an `AnabranchError`. */
export async function send(
  transport: Transport,
  address: ServerAddress,
  key: string,
  input: RawInput = {},
): Promise<HttpReply> {
  const [method = '', template = ''] = key.split(' ')
  const path = template.replace(/:(\w+)/g, (_, name: string) => pathSegment(name, input.params?.[name]))
  const url = new URL(`/api${path}`, address.url)
  for (const [name, value] of Object.entries(input.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value))
  }
  const headers: Record<string, string> = { authorization: `Bearer ${address.token}` }
  if (input.idempotencyKey) headers['idempotency-key'] = input.idempotencyKey
  const request: HttpRequest = { method, headers, signal: input.signal }
  if (input.body && (input.body instanceof Blob || input.body instanceof ReadableStream)) {
    headers['content-type'] = 'application/octet-stream'
    request.body = input.body
  } else if (input.body !== undefined) {
    headers['content-type'] = 'application/json'
    request.body = JSON.stringify(input.body)
  }

  const reply = await transport(url, request).catch((cause: unknown) => unreachable(address, input, cause))
  if (reply.status < 300) return reply
  const { error } = (await readJson(reply).catch(() => ({}))) as { error?: ErrorBody }
  throw new AnabranchError(
    error?.code ?? 'bad-response',
    error?.message ?? `The server answered ${reply.status}.`,
    {
      hint: error?.hint ?? 'Check that this address belongs to Anabranch.',
      kind: KINDS[reply.status] ?? 'internal',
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

export function createClient(address: ServerAddress, transport = overFetch): Client {
  return {
    address,
    async call(key: string, given?: unknown) {
      const input = (given ?? {}) as RawInput
      const reply = await send(transport, address, key, input)
      if (reply.isDownload) return reply.response() as never
      return (await readJson(reply).catch((cause: unknown) => unreachable(address, input, cause))) as never
    },
  }
}
