// Other agents' logs have no schema that holds from one release to the next. These read a field as
// the type that is wanted, and treat anything else as absent.

export type JsonObject = Record<string, unknown>

const NO_FIELDS: JsonObject = Object.freeze({})

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const fieldsOf = (value: unknown): JsonObject => (isObject(value) ? value : NO_FIELDS)

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export const stringOf = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined)

export const idOf = (value: unknown) => (typeof value === 'number' ? String(value) : stringOf(value))

export function amountOf(value: unknown): number {
  const amount = typeof value === 'string' ? Number(value) : value
  return typeof amount === 'number' && amount > 0 && amount <= Number.MAX_SAFE_INTEGER ? amount : 0
}

export const countOf = (value: unknown) => Math.round(amountOf(value))

/** Unix milliseconds, from an ISO date or from Unix seconds or milliseconds. */
export function timeOf(value: unknown): number | null {
  const time = typeof value === 'string' ? Date.parse(value) : amountOf(value)
  if (!(time > 0 && time < 1e14)) return null
  return Math.round(typeof value === 'number' && time < 1e11 ? time * 1000 : time)
}

const QUOTE = 34
const BACKSLASH = 92

/** Looks at the text, since parsing a very deep value is slow and writing it again overflows the stack. */
export function nestsDeeperThan(json: string, limit: number): boolean {
  if (json.length <= limit) return false
  let depth = 0
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at)
    if (code === QUOTE) at = endOfString(json, at)
    else if (code === 91 || code === 123) depth++
    else if (code === 93 || code === 125) depth--
    if (depth > limit) return true
  }
  return false
}

function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1
    while (json.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at
  }
  return json.length
}

/** Undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
