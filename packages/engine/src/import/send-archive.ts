// Runs in the worker.
import type { PreparedObject } from '@anabranch/core'
import type { InputFile } from '@anabranch/transcripts'
import type { ArchiveRecord } from '../archive/format.ts'
import { readArchive } from '../archive/read.ts'
import { verifyArchive } from '../archive/verify.ts'
import { isFullBatch, packObjects, type Send } from './messages.ts'

/** Reads the file twice: to check all of it, and only then to hand it over. */
export async function sendArchive(file: InputFile, send: Send, advance: (bytes: number) => void) {
  const run = await verifyArchive(file, advance)
  await send({ type: 'archive', file: file.name, run })
  let records: ArchiveRecord[] = []
  let objects: PreparedObject[] = []
  let bytes = 0
  const flush = async () => {
    await send({ type: 'archive-part', records, objects: packObjects(objects) })
    records = []
    objects = []
    bytes = 0
  }
  for await (const item of readArchive(file, advance)) {
    if (item.type === 'object') {
      objects.push(item.value)
      bytes += item.value.data.length
    } else records.push(item)
    if (isFullBatch(records.length + objects.length, bytes)) await flush()
  }
  await flush()
  await send({ type: 'whole' })
}
