import type { Hash, ImportProblem, PreparedObject, StepDetail, StepId, StepKind } from '@anabranch/core'
import type { Refusal, TranscriptStep } from '@anabranch/transcripts'
import type { ArchiveRecord } from '../archive/format.ts'

export interface LogHeading {
  readonly title: string
  readonly createdAt: number | null
  /** Steps that are known without their history. If the store has one, the log belongs to its run. */
  readonly landmarks: readonly StepId[]
}

/** A step of a log, ready but for its run and branch. */
export interface LogStep {
  readonly id: StepId
  readonly parent: StepId | null
  readonly base: StepId | null
  readonly kind: StepKind
  readonly name: string
  readonly content: Hash
  readonly detail: StepDetail
  readonly time: number | null
  readonly label: string | undefined
  readonly spend: TranscriptStep['spend']
}

/** What the worker sends for one run, in order. */
export type RunMessage =
  | { type: 'log'; heading: LogHeading }
  | { type: 'log-steps'; steps: LogStep[]; objects: PackedObjects }
  | { type: 'archive'; file: string; run: Extract<ArchiveRecord, { type: 'run' }>['value'] }
  | { type: 'archive-part'; records: ArchiveRecord[]; objects: PackedObjects }
  | { type: 'whole' }

export type ImportMessage =
  | RunMessage
  | { type: 'progress'; done: number; total: number }
  | { type: 'flaws'; problems: ImportProblem[]; refused: Refusal[] }

/** The worker's way to the server. Awaiting it keeps the worker only a few messages ahead. */
export type Send = (message: ImportMessage) => Promise<void>

/** Small buffers are slices of larger ones, which would each be copied whole between threads. */
export interface PackedObjects {
  readonly bytes: Uint8Array
  readonly list: readonly (readonly [hash: Hash, encoding: PreparedObject['encoding'], length: number])[]
}

export const packObjects = (objects: readonly PreparedObject[]): PackedObjects => ({
  bytes: Buffer.concat(objects.map(({ data }) => data)),
  list: objects.map(({ hash, encoding, data }) => [hash, encoding, data.length]),
})

export function unpackObjects({ bytes, list }: PackedObjects): PreparedObject[] {
  let end = 0
  return list.map(([hash, encoding, length]) => {
    end += length
    return { hash, encoding, data: bytes.subarray(end - length, end) }
  })
}

export const BATCH_ITEMS = 800

/** One batch is one transaction, short enough not to hold up the server. */
export const isFullBatch = (items: number, bytes: number) => items >= BATCH_ITEMS || bytes >= 2_000_000
