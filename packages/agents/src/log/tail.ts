import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { systemCode } from '@anabranch/core'
import { isObject, parseJson } from '@anabranch/transcripts'
import type { Entry } from './entries.ts'

/** The whole lines that a log has gained after `offset`, and where they end. A log that is not there yet has none. */
export function readNewEntries(file: string, offset: number): { entries: Entry[]; offset: number } {
  let descriptor: number
  try {
    descriptor = openSync(file, 'r')
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return { entries: [], offset }
    throw error
  }
  try {
    const buffer = Buffer.alloc(Math.max(fstatSync(descriptor).size - offset, 0))
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset))
    const end = bytes.lastIndexOf('\n') + 1
    const lines = bytes.toString('utf8', 0, end).split('\n').filter(Boolean)
    return { entries: lines.map(parseJson).filter(isObject), offset: offset + end }
  } finally {
    closeSync(descriptor)
  }
}
