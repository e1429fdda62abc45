// Runs in the worker.

import { deflateRawSync } from 'node:zlib'
import { imagesIn } from '@anabranch/conversation'
import type { Hash, PreparedObject } from '@anabranch/core'
import { hashBytes } from '@anabranch/store/codec'
import { LIMITS, type LogFile, readFamily } from '@anabranch/transcripts'
import { headingOf, logSteps } from './log-steps.ts'
import { isFullBatch, type LogStep, packObjects, type Send } from './messages.ts'

/** Below this size, deflating costs more time than the bytes it saves are worth. */
const SMALL_BYTES = 1024

function prepareQuickly(hash: Hash, bytes: Uint8Array): PreparedObject {
  const data =
    bytes.length < SMALL_BYTES
      ? bytes
      : deflateRawSync(bytes, {
          level: 1,
          windowBits: bytes.length < 16_384 ? 13 : 15,
          memLevel: bytes.length < 16_384 ? 5 : 8,
          chunkSize: bytes.length,
        })
  return data.length < bytes.length
    ? { hash, encoding: 'deflate', data }
    : { hash, encoding: 'raw', data: bytes }
}

/** `advance` is told of the work done, in bytes of the files: once for reading them, and once for sending. */
export async function sendLogs(
  family: readonly LogFile[],
  project: string | null,
  send: Send,
  advance: (bytes: number) => void,
) {
  const contents = new Map<Hash, Uint8Array>()
  let read = 0
  const keep = (bytes: Uint8Array) => {
    const hash = hashBytes(bytes)
    contents.set(hash, bytes)
    return hash
  }
  const onBytes = (count: number) => {
    read += count
    advance(count)
  }
  const { transcripts, problems, refused } = await readFamily(family, keep, { limits: LIMITS, onBytes })
  await send({ type: 'flaws', problems, refused })
  const bytesPerStep = read / transcripts.reduce((sum, { steps }) => sum + steps.length, 0)

  for (const transcript of transcripts) {
    await send({ type: 'log', heading: headingOf(transcript, project) })
    const sent = new Set<Hash>()
    let steps: LogStep[] = []
    let objects: PreparedObject[] = []
    let bytes = 0
    const flush = async () => {
      await send({ type: 'log-steps', steps, objects: packObjects(objects) })
      advance(steps.length * bytesPerStep)
      steps = []
      objects = []
      bytes = 0
    }
    for (const [step, { blocks }] of logSteps(transcript, project)) {
      steps.push(step)
      for (const hash of [...imagesIn(blocks), step.content]) {
        const given = contents.get(hash)
        if (!given || sent.has(hash)) continue
        sent.add(hash)
        objects.push(prepareQuickly(hash, given))
        bytes += given.length
      }
      if (isFullBatch(steps.length, bytes)) await flush()
    }
    await flush()
    await send({ type: 'whole' })
  }
}
