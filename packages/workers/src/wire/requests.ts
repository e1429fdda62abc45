import { type Files, type Hash, type PreparedObject, type RunId, VERSION } from '@anabranch/core'
import type {
  GrepOptions,
  Limits,
  Program,
  Scope,
  Seed,
  ServiceSpec,
  ServiceWait,
} from '@anabranch/workspace'
import type { Bytes } from './frames.ts'

/** A worker's first line. */
export const GREETING = `anabranch worker ${VERSION}`

/** Files as the worker names them, with the services that they record. */
export interface WireFiles extends Files {
  readonly services: readonly ServiceSpec[]
}

export interface WireAccess {
  readonly network: boolean
  readonly variables: Readonly<Record<string, string>>
  /** `socket` is the server's name for one of its own. */
  readonly sockets: readonly { readonly socket: number; readonly port: number }[]
}

export type WireObject = Omit<PreparedObject, 'data'> & { readonly data: Bytes }

/** A part of an untracked file. The last part has its mode and time. */
export interface FilePart {
  readonly key: string
  readonly at: number
  readonly data: Bytes
  readonly last?: { readonly mode: number; readonly mtimeMs: number }
}

type At = { scope: Scope; files: WireFiles }
type InView = At & { variables?: WireAccess['variables'] }
type In = { checkout: number }
type Shell = { command: string; timeoutMs: number }

export interface Requests {
  open: { id: string; limits: Partial<Limits>; mayShareProc: boolean }
  lacks: { hashes: readonly Hash[] }
  put: { objects: readonly WireObject[] }
  get: { hashes: readonly Hash[] }
  lacksFiles: { keys: readonly string[] }
  putFiles: { parts: readonly FilePart[] }
  unpackSeed: { scope: Scope; seed: Seed }
  /** The files in `.git`, which `getFile` then gives in parts. */
  listGit: At
  getFile: { key: string; at: number }
  remember: { key: string; layers: string | null }
  recall: { key: string }

  run: At & Shell & { access: WireAccess; discard?: boolean }
  checkout: At & { access: WireAccess }
  release: { scope: Scope }
  abandon: { scope: Scope }
  collect: { run: RunId; live: readonly string[] }

  stat: InView & { path: string }
  read: InView & { path: string }
  write: InView & { path: string; bytes: Bytes }
  glob: InView & { pattern: string; under?: string }
  grep: InView & { pattern: string; under?: string; options?: GrepOptions }
  named: At & { words: readonly string[] }

  exec: In & Shell
  snapshot: In
  sync: In & { files: WireFiles }
  connect: In & { port: number; stream: string }
  spawn: In & Omit<Program, 'mounts'> & { stream: string }
  /** An abort kills the program. */
  exited: { stream: string }
  closed: In
  close: In
  listServices: In
  startService: In & { command: string; name?: string }
  readService: In & { name: string; after?: number }
  waitForService: In & { name: string; until: Omit<ServiceWait, 'signal'> }
  stopService: In & { name: string }
}

export type Method = keyof Requests
