import type { HeldBack, ParamNames, RouteSpec } from '@anabranch/core'
import type { Engine } from '@anabranch/engine'
import type { KernelParts, Records } from '@anabranch/graph'
import type * as z from 'zod'

/** What a route whose response is `bytes` returns. Browsers are told to save it, never to show it. */
export interface Download {
  bytes: Uint8Array | ReadableStream<Uint8Array>
  type?: string
  filename?: string
  heldBack?: readonly HeldBack[]
}

/** A query names ignored files one to a line. */
export const ignoredRequestIn = ({ includeIgnored }: { includeIgnored?: string }) => ({
  includeIgnored: includeIgnored?.split('\n').filter(Boolean),
})

/** A handler takes the features, and the parts of the kernel, that it needs. */
export interface HandlerInput<Key, Spec>
  extends Omit<Engine, 'kernel' | 'close'>,
    Pick<KernelParts, 'control' | 'operations' | 'environment' | 'commands' | 'workspace'> {
  records: Records
  params: Record<ParamNames<Key>, string>
  query: Spec extends { query: infer Schema extends z.ZodType } ? z.output<Schema> : undefined
  body: Spec extends { body: infer Schema }
    ? Schema extends z.ZodType
      ? z.output<Schema>
      : ReadableStream<Uint8Array>
    : undefined
  /** Aborts when the caller hangs up. */
  signal: AbortSignal
}

type Output<Spec extends RouteSpec> = Spec['response'] extends infer Schema extends z.ZodType
  ? z.output<Schema> extends { ok: true }
    ? unknown
    : z.output<Schema>
  : Download

/** One function per route of a table. Its input has been checked. Where the answer is `ok`, it only has to succeed. */
export type Handlers<Table extends Record<string, RouteSpec>> = {
  [Key in keyof Table]: (
    input: HandlerInput<Key, Table[Key]>,
  ) => Output<Table[Key]> | Promise<Output<Table[Key]>>
}
