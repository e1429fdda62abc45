import { AnabranchError } from '@anabranch/core'

const MAX_DEPTH = 64

const unsafe = (path: string, what: string) =>
  new AnabranchError('unsafe-parameter', `${path} is ${what}, which cannot be given to a fork.`, {
    hint: "Pass JSON values. For a branch's answer or files, pass handle.ref() or handle.file(path).",
  })

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value)
  return Array.isArray(value)
    ? prototype === Array.prototype
    : prototype === Object.prototype || prototype === null
}

const pathTo = (path: string, key: string) =>
  /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`

/** A JSON copy. Anything that JSON would change or lose is refused with its path, but for an undefined property. */
export function copyJson(value: unknown, path: string, ancestors: readonly object[] = []): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
  if (typeof value === 'number') {
    if (Number.isFinite(value)) return value
    throw unsafe(path, String(value))
  }
  if (typeof value !== 'object') throw unsafe(path, value === undefined ? 'undefined' : `a ${typeof value}`)
  if (ancestors.includes(value)) throw unsafe(path, 'part of a cycle')
  if (ancestors.length >= MAX_DEPTH) throw unsafe(path, `nested more than ${MAX_DEPTH} deep`)
  if (!isPlain(value)) throw unsafe(path, `an instance of ${value.constructor?.name || 'a class'}`)
  if (Object.getOwnPropertySymbols(value).length > 0) throw unsafe(path, 'an object with symbol keys')

  const within = [...ancestors, value]
  if (Array.isArray(value))
    return Array.from(value, (item, index) => copyJson(item, `${path}[${index}]`, within))
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [key, copyJson(item, pathTo(path, key), within)]))
}
