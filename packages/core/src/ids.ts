import type { $brand } from 'zod'

export type RunId = string & $brand<'RunId'>
export type BranchId = string & $brand<'BranchId'>
export type StepId = string & $brand<'StepId'>
export type MergeId = string & $brand<'MergeId'>
/** SHA-256 of an object's bytes, in hex. */
export type Hash = string & $brand<'Hash'>

// Crockford's alphabet: no letters that read like digits.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'
const ID_LENGTH = 11

/** The first letter tells the kind, so a shortened id never matches across kinds. */
export function idFromBytes(kind: string, bytes: Uint8Array): string {
  let id = kind
  for (const byte of bytes.subarray(0, ID_LENGTH)) id += ALPHABET[byte % 32]
  return id
}

const randomId = (kind: string) => idFromBytes(kind, crypto.getRandomValues(new Uint8Array(ID_LENGTH)))

export const newRunId = () => randomId('r') as RunId
export const newBranchId = () => randomId('b') as BranchId
export const newStepId = () => randomId('s') as StepId
export const newMergeId = () => randomId('m') as MergeId

/** Orders branch numbers part by part: 1.2 < 1.2.1 < 1.10 < 2. */
export function compareBranchNumbers(a: string, b: string): number {
  const left = a.split('.')
  const right = b.split('.')
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    const difference = Number(left[i]) - Number(right[i])
    if (difference !== 0) return difference
  }
  return left.length - right.length
}
