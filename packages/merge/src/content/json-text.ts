import { createScanner, type ParseError, parse, visit } from 'jsonc-parser'

/** An object's member, cut so that joining the parts, with a comma before `remark`, gives its text back. */
export interface Member {
  /** Blank space and comments before the key. */
  readonly lead: string
  /** From the key up to the value. */
  readonly head: string
  readonly value: string
  /** Between the value and its comma. */
  readonly tail: string
  /** A comment on the rest of the line. */
  readonly remark: string
}

export interface JsonObject {
  readonly members: ReadonlyMap<string, Member>
  readonly trailingComma: boolean
  /** Between the last member and the closing brace. */
  readonly close: string
}

// jsonc-parser declares its tokens as a const enum, which cannot be imported.
const OPEN_BRACE = 1
const CLOSE_BRACE = 2
const OPEN_BRACKET = 3
const CLOSE_BRACKET = 4
const COMMA = 5
const END = 17

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/
const REMARK = /^[ \t]*(?:\/\/[^\r\n]*|\/\*(?:(?!\*\/)[^\r\n])*\*\/[ \t]*(?=\r?\n))/

/** The value of JSON that may have comments and trailing commas, or undefined if it is not valid. */
export function parseJson(text: string): unknown {
  const body = text.replace(BYTE_ORDER_MARK, '')
  try {
    return JSON.parse(body)
  } catch {
    const errors: ParseError[] = []
    const value: unknown = parse(body, errors, { allowTrailingComma: true })
    return errors.length === 0 ? value : undefined
  }
}

export function repeatsAKey(text: string): boolean {
  const open: Set<string>[] = []
  let repeats = false
  visit(text.replace(BYTE_ORDER_MARK, ''), {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key) {
      repeats ||= open.at(-1)?.has(key) ?? false
      open.at(-1)?.add(key)
    },
  })
  return repeats
}

/** Walks valid JSON by token, skipping blank space and comments. */
function tokensOf(text: string) {
  const scanner = createScanner(text, true)
  return {
    next: (): number => scanner.scan(),
    start: () => scanner.getTokenOffset(),
    end: () => scanner.getPosition(),
    string: () => scanner.getTokenValue(),
    /** Passes the next value, however deep, and returns where it starts and ends. */
    value(): [number, number] {
      let start: number | undefined
      let depth = 0
      do {
        const token: number = scanner.scan()
        start ??= scanner.getTokenOffset()
        if (token === OPEN_BRACE || token === OPEN_BRACKET) depth++
        else if (token === CLOSE_BRACE || token === CLOSE_BRACKET) depth--
        else if (token === END) break
      } while (depth > 0)
      return [start, scanner.getPosition()]
    },
  }
}

/** A valid document's one value, and what stands around it. */
export function splitDocument(text: string): { before: string; value: string; after: string } {
  const mark = BYTE_ORDER_MARK.exec(text)?.[0].length ?? 0
  const [start, end] = tokensOf(text.slice(mark)).value()
  return {
    before: text.slice(0, mark + start),
    value: text.slice(mark + start, mark + end),
    after: text.slice(mark + end),
  }
}

/** One level of a valid value. Null if it is not an object, or repeats a key. */
export function splitObject(text: string): JsonObject | null {
  const tokens = tokensOf(text)
  if (tokens.next() !== OPEN_BRACE) return null
  const members = new Map<string, Member>()
  let at = tokens.end()
  let comma = false
  for (let token = tokens.next(); token !== CLOSE_BRACE; ) {
    const key = tokens.string()
    const keyStart = tokens.start()
    if (members.has(key)) return null
    tokens.next()
    const [start, end] = tokens.value()
    token = tokens.next()
    comma = token === COMMA
    const tail = comma ? text.slice(end, tokens.start()) : ''
    const rest = comma ? tokens.end() : end
    if (comma) token = tokens.next()
    const remark = REMARK.exec(text.slice(rest, tokens.start()))?.[0] ?? ''
    const lead = text.slice(at, keyStart)
    members.set(key, { lead, head: text.slice(keyStart, start), value: text.slice(start, end), tail, remark })
    at = rest + remark.length
  }
  return { members, trailingComma: comma, close: text.slice(at, -1) }
}

export function joinObject(members: readonly Member[], trailingComma: boolean, close: string): string {
  const parts = members.map(({ lead, head, value, tail, remark }, index) => {
    const comma = trailingComma || index < members.length - 1 ? ',' : ''
    return lead + head + value + tail + comma + remark
  })
  return `{${parts.join('')}${close}}`
}
