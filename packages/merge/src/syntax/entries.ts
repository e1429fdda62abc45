import type { Node } from 'web-tree-sitter'
import { type Identity, identifier, isOneOf, type Language } from './languages/rules.ts'

/** One version of a file, and where it has the lines in conflict. */
export interface Source {
  readonly text: string
  readonly from: number
  readonly to: number
}

/** A node, with as much of the text around it as goes with it. */
export interface Span {
  readonly source: Source
  readonly node: Node
  readonly start: number
  readonly end: number
}

/** A child of a node, or a comment that stands alone. Its text is its five strings, in this order. */
export interface SyntaxEntry {
  readonly gap: string
  /** The comments and attributes above it. */
  readonly lead: string
  readonly body: string
  /** The separator after it: a comma, or in some lists a semicolon. */
  readonly comma: string
  /** The comment beside it. */
  readonly trail: string
  /** Of the body. Null for a comment. */
  readonly span: Span | null
  /** False for punctuation and keywords. */
  readonly isNamed: boolean
  /** A statement, a row or the like: one of many, on lines of its own. */
  readonly isStatement: boolean
  readonly identity: Identity | undefined
}

const isComment = (type: string) => type.endsWith('comment')

/** Tells what lies between the entries of `parent`. Markdown's `block_continuation` is a line's indentation. */
function betweenEntries(language: Language, parent: Node) {
  const hasSemicolons = isOneOf(language.semicolons, parent.type)
  return ({ type }: Node) =>
    type === ',' ||
    (hasSemicolons && type === ';') ||
    type === 'block_continuation' ||
    isComment(type) ||
    isOneOf(language.attached, type)
}

export function childrenOf(language: Language, node: Node) {
  const isBetween = betweenEntries(language, node)
  return node.children.filter((child) => !isBetween(child))
}

/** Without the blank space and comments at its end, which some grammars count as part of a node. */
export function rangeOf(node: Node, text: string): { start: number; end: number } {
  let end = node.endIndex
  for (let last = node.lastChild; last; last = last.lastChild) {
    while (last && isComment(last.type)) {
      end = last.startIndex
      last = last.previousSibling
    }
    if (!last) break
  }
  const body = text.slice(node.startIndex, end)
  const start = end - body.trimStart().length
  return { start, end: start + body.trim().length }
}

export const textOf = ({ lead, body, trail }: SyntaxEntry) => `${lead}\0${body}\0${trail}`

const lineBefore = (text: string, index: number) => text.slice(text.lastIndexOf('\n', index - 1) + 1, index)

/** The blank space before a position, if nothing else comes before it on its line. */
export function indentAt(text: string, index: number): string | undefined {
  const before = index === 0 ? '' : lineBefore(text, index)
  return before.trim() === '' ? before.replace('\uFEFF', '') : undefined
}

const blank = {
  gap: '',
  lead: '',
  body: '',
  comma: '',
  trail: '',
  span: null,
  isNamed: false,
  isStatement: false,
}

export const loneComment = (gap: string, body: string): SyntaxEntry => ({
  ...blank,
  gap,
  body,
  isNamed: true,
  identity: { name: body, kind: 'group', rank: 0, defines: () => [] },
})

/** Cuts the span's text into entries, one for each of `children`, and an empty one that ends the list. */
export function splitEntries(language: Language, span: Span, children: readonly Node[]): SyntaxEntry[] {
  const { source, node } = span
  const { text } = source
  const identify = identifier(language, node)
  const isList = isOneOf(language.bare, node.type) || node.id === node.tree.rootNode.id
  const isBetween = betweenEntries(language, node)
  const extras = node.children.filter(
    (one) => one.startIndex >= span.start && one.startIndex < span.end && isBetween(one),
  )
  const entries: SyntaxEntry[] = []
  let done = span.start

  for (const child of [...children, null]) {
    const { start, end } = child ? rangeOf(child, text) : { start: span.end, end: span.end }
    if (child && start === end) continue
    const between = extras.filter(({ startIndex }) => startIndex >= done && startIndex < start)
    const mask = masked(text, done, start, between)
    let at = 0
    const take = (length: number) => {
      at += length
      return text.slice(done + at - length, done + at)
    }
    const takeMatch = (pattern: RegExp) => take(pattern.exec(mask.slice(at))?.[0].length ?? 0)

    const previous = entries.pop()
    if (previous) {
      const comma = take(mask.lastIndexOf('\0') + 1)
      const indent = previous.isNamed && previous.span ? indentAt(text, previous.span.start) : undefined
      let trail = takeMatch(child ? /^[^\n]*\S(?=[^\S\n]*\n)/ : /^[^\n]*\S/)
      // Comments that are indented further than an entry are still inside it.
      if (indent !== undefined && language.indented)
        trail += takeMatch(new RegExp(`^(\\s*\\n${indent}[ \\t]+#[^\\r\\n]*)+`))
      entries.push({ ...previous, comma, trail })
    }
    // A comment with a blank line below it is about no entry in particular, and so is one above a closing token.
    const standsAlone = child?.isNamed ? /^\S.*?(?=[^\S\n]*\n\s*\n)/s : /^\S.*?(?=[^\S\n]*\n\s*\n|\s*$)/s
    let gap = takeMatch(/^\s*/)
    for (let comment = takeMatch(standsAlone); comment; comment = takeMatch(standsAlone)) {
      entries.push(loneComment(gap, comment))
      gap = takeMatch(/^\s*/)
    }
    const lead = take(mask.length - at)
    if (!child) entries.push({ ...blank, gap, identity: undefined })
    else {
      const { isNamed } = child
      const startsLine = indentAt(text, start) !== undefined && (isList || start > node.startIndex)
      const isStatement = isNamed && startsLine && !isOneOf(language.bare, child.type)
      const body = text.slice(start, end)
      const inner = { source, node: child, start, end }
      entries.push({
        ...blank,
        gap,
        lead,
        body,
        span: inner,
        isNamed,
        isStatement,
        identity: identify(child),
      })
    }
    done = end
  }
  return entries
}

/** The text between two entries, with a separator as NUL and each comment as one unbroken word. */
function masked(text: string, from: number, to: number, between: readonly Node[]): string {
  let mask = text.slice(from, to)
  for (const { type, startIndex, endIndex } of between) {
    const { length } = text.slice(startIndex, Math.min(endIndex, to)).trimEnd()
    const at = startIndex - from
    mask =
      mask.slice(0, at) + (type === ',' || type === ';' ? '\0' : '#').repeat(length) + mask.slice(at + length)
  }
  return mask
}
