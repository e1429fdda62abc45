import type * as z from 'zod'

/** One route of the HTTP API. The server's checks, the OpenAPI description and the client's types all come from it. */
export interface RouteSpec {
  summary: string
  /** Values arrive as text, so numbers need `z.coerce` and flags `z.stringbool`. */
  query?: z.ZodObject
  /** `bytes` is a raw upload, streamed to the handler. */
  body?: z.ZodType | 'bytes'
  /** `bytes` is a download. */
  response: z.ZodType | 'bytes'
}

/** Routes by method and path under `/api`, such as `GET /runs/:run`. */
export type RouteTable = Record<`${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`, RouteSpec>

export type ParamNames<Key> = Key extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<Tail>
    : Rest
  : never
