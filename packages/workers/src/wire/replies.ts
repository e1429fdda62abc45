// A worker runs code that nobody has vouched for, so each of its replies has a schema.

import * as z from 'zod'
import { Bytes } from './frames.ts'
import type { Method } from './requests.ts'

const bytes = z.instanceof(Bytes)
const list = <T extends z.ZodType>(item: T, most = 1_000_000) => z.array(item).max(most).readonly()
const hash = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .brand<'Hash'>()
const path = z.string().refine((text) => !text.includes('\0') && !text.split('/').includes('..'))
const layers = z
  .string()
  .max(1000)
  .regex(/^[\w:;-]*$/)
  .nullable()
const port = z.int().min(0).max(65_535)
const name = z.string().regex(/^\w[\w.-]{0,49}$/)
const service = z.object({ name, command: z.string(), ports: list(port), readyText: z.string().optional() })
const serviceState = service.extend({
  status: z.enum(['running', 'exited', 'stopped']),
  exitCode: z.int().nullable(),
  startedAt: z.number(),
})
const files = z.object({ tree: hash, layers, services: list(service, 100) })
const notices = list(
  z.object({ code: z.string().max(100), message: z.string(), path: z.string().optional() }),
)
const execution = z.object({
  ending: z.enum(['exited', 'timed-out', 'stopped']),
  exitCode: z.int().nullable(),
  output: z.string(),
  hints: list(z.string(), 100),
  durationMs: z.number(),
})
const checkout = z.object({ id: z.int(), folder: z.string(), port: port.nullable() })
const match = z.object({ path, line: z.int(), text: z.string(), isContext: z.literal(true).optional() })
const nothing = z.null()

export const REPLIES = {
  open: z.object({ id: z.string().regex(/^[0-9a-f]{12}$/), sandboxed: z.boolean(), reason: z.string() }),
  lacks: list(hash),
  put: nothing,
  get: list(z.object({ hash, encoding: z.enum(['raw', 'deflate', 'chunks']), data: bytes })),
  lacksFiles: list(z.string()),
  putFiles: nothing,
  unpackSeed: layers,
  listGit: list(z.object({ path, key: z.string() })),
  getFile: z.object({ data: bytes, isLast: z.boolean() }),
  remember: nothing,
  recall: layers,
  run: execution.extend({ files, notices, checkout: checkout.nullable() }),
  checkout,
  release: z.object({ isOpen: z.boolean() }),
  abandon: nothing,
  collect: nothing,
  stat: z.object({
    path,
    kind: z.enum(['missing', 'directory', 'tracked', 'untracked']),
    isLink: z.boolean(),
  }),
  read: z.object({ path, bytes }),
  write: z.object({ path, files }),
  glob: list(path),
  grep: z.object({ matches: list(match), truncated: z.boolean() }),
  named: list(z.object({ path, size: z.int(), hash: hash.nullable(), text: z.string().nullable() })),
  exec: execution,
  snapshot: z.object({ files, notices }),
  sync: nothing,
  connect: nothing,
  spawn: nothing,
  exited: z.int(),
  closed: nothing,
  close: nothing,
  listServices: list(serviceState, 100),
  startService: serviceState,
  readService: z.object({ text: z.string(), cursor: z.int(), skipped: z.int() }),
  waitForService: z.enum(['ready', 'ended', 'timed-out']),
  stopService: nothing,
} satisfies Record<Method, z.ZodType>

export type Reply<M extends Method> = z.output<(typeof REPLIES)[M]>
