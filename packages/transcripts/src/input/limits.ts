import { AnabranchError, formatBytes } from '@anabranch/core'

export interface Limits {
  /** One line, or a file that is one JSON value. */
  readonly lineBytes: number
  /** Arrays and objects inside one another. */
  readonly nesting: number
  /** One log, once unpacked. */
  readonly logBytes: number
  /** One archive, once unpacked. */
  readonly archiveBytes: number
  /** How many times its own size a file may unpack to, once that is more than `lineBytes`. */
  readonly packing: number
}

export const LIMITS: Limits = {
  lineBytes: 64e6,
  nesting: 500,
  logBytes: 1e9,
  archiveBytes: 8e9,
  packing: 500,
}

const overLimit = (code: string, message: string, hint: string) =>
  new AnabranchError(code, message, { hint, kind: 'too-large' })

export const lineTooLong = (name: string, line: number, limits: Limits) =>
  overLimit(
    'line-too-long',
    `Line ${line} of ${name} is longer than the limit of ${formatBytes(limits.lineBytes)}.`,
    'Remove that line from a copy of the file, and import the copy.',
  )

export const nestedTooDeeply = (name: string, line: number, limits: Limits) =>
  overLimit(
    'nested-too-deeply',
    `Line ${line} of ${name} is nested deeper than the limit of ${limits.nesting} levels.`,
    'Remove that line from a copy of the file, and import the copy.',
  )

export const tooLarge = (name: string, bytes: number) =>
  overLimit(
    'file-too-large',
    `${name} holds more than the limit of ${formatBytes(bytes)}.`,
    'Check that this is the right file. A long log can be cut at any line, and its first part imported.',
  )

export const packedTooTightly = (name: string, limits: Limits) =>
  overLimit(
    'file-too-large',
    `${name} unpacks to more than the limit of ${limits.packing} times its size.`,
    'If you trust the file, unpack it with gunzip and import what comes out.',
  )
