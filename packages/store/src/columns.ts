import type { Hash } from '@anabranch/core'

export const toBlob = (hash: Hash) => Buffer.from(hash, 'hex')
export const fromBlob = (blob: Buffer) => blob.toString('hex') as Hash

/** SQL that reads a hash as text, which is quicker than through a buffer. */
export const hex = (column: string) => `lower(hex(${column}))`

export const toJson = (value: unknown) => (value === null ? null : JSON.stringify(value))
export const fromJson = <T>(text: string | null) => (text === null ? null : JSON.parse(text)) as T

/** Bounds for `id >= ? AND id < ?`, which finds ids by prefix through their index. */
export const prefixRange = (prefix: string): [string, string] => [prefix, `${prefix}\u{10ffff}`]
