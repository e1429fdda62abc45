import {
  anchorOf,
  firstValue,
  inPlay,
  mapInPlay,
  mapVersions,
  narrow,
  sideValues,
  type Versions,
  valueAt,
} from '../terms/versions.ts'
import {
  childrenOf,
  indentAt,
  rangeOf,
  type Span,
  type SyntaxEntry,
  splitEntries,
  textOf,
} from './entries.ts'
import { isOneOf, KINDS, type Language } from './languages/rules.ts'
import { layOut, type MergedEntry } from './layout.ts'
import { type Matched, matchEntries } from './match.ts'
import { mergeOrder } from './order.ts'
import { mergeProse } from './prose.ts'
import { changesNesting, editsWhatMoved, mayRegroup, usesWhatIsGone } from './safety-checks.ts'

/** Nodes that mean one thing as a whole, so that two edits to one conflict. */
const ATOM =
  /string|scalar|regex|identifier|^dotted_|^(jsx_text|token_tree|block_quote|html_block|requirement)$|code_block$|_heading$/

/** How many unchanged entries on each side of the conflict show how the list is laid out. */
export const CONTEXT = 2
const MAX_DEPTH = 200
const MAX_ENTRIES = 2000

const spanText = (span: Span | null) => span?.source.text.slice(span.start, span.end)

const isDocstring = ({ node }: Span) =>
  node.type === 'string' && node.parent?.type === 'expression_statement' && node.text.startsWith('"""')

/** Null if the sides disagree. */
function agreedText(texts: Versions<string | undefined>): string | null {
  const standing = narrow(texts)
  return standing.agreed ? (firstValue(standing) ?? '') : null
}

/** Merges one node's versions, or gives null for a conflict. A base lacks a node that several sides added. */
export function mergeNodes(language: Language, versions: Versions<Span | null>, depth = 0): string | null {
  const standing = narrow(versions, spanText)
  if (standing.agreed) return spanText(firstValue(standing)) ?? ''
  const spans = mapInPlay(standing, (span) => span, null)
  const present = spans.values.filter((span) => span !== null)
  // A side may have wrapped the node, as an export or a decorator does.
  const types = [...new Set(present.map(({ node }) => node.type))]
  const type = types.length === 1 ? types[0] : types.find((one) => isOneOf(language.wrappers, one))
  const isWrapped = ({ node }: Span) => node.type !== type || types.includes(node.lastNamedChild?.type ?? '')
  if (!type || types.length > 2 || (types.length === 2 && !present.every(isWrapped))) return null
  if (type === 'paragraph' || present.every(isDocstring))
    return mergeProse(mapVersions(spans, (span) => spanText(span) ?? ''))
  if (depth > MAX_DEPTH || ATOM.test(type)) return null
  const anchor = anchorOf(spans)
  const old = valueAt(spans, anchor)
  if (old && present.some((span) => span !== old && changesNesting(old.node, span.node))) return null

  const windows = nearConflict(language, spans, type)
  const before = agreedText(mapVersions(windows, (window) => window?.before))
  const after = agreedText(mapVersions(windows, (window) => window?.after))
  if (before === null || after === null) return null
  if (windows.values.some((window) => window && window.children.length > MAX_ENTRIES)) return null
  if (sideValues(windows).every((window) => window?.children.length === 0)) return null
  const entries = windows.values.map((window) =>
    window ? splitEntries(language, window.span, window.children) : [],
  )
  if (isReindented(entries) || mayRegroup(type, entries)) return null

  const matched = matchEntries(entries, anchor)
  const lists = mapVersions(spans, (_, index) => matched[index] as Matched)
  const [base, sides] = [valueAt(lists, anchor), sideValues(lists)]
  if (editsWhatMoved(base, sides) || usesWhatIsGone(base, sides)) return null
  const order = mergeOrder(base, sides)
  if (!order) return null
  const merged: MergedEntry[] = []
  for (const id of order) {
    const entry = mergeEntry(language, id, lists, depth)
    if (entry === null) return null
    if (entry) merged.push(entry)
  }
  const text = layOut(merged, lists, isOneOf(language.commas, type))
  // One value in parentheses is no tuple without its comma.
  const isLoneValue = merged.filter(({ entry }) => entry.isNamed && entry.span).length === 1
  if (text === null || (/^tuple(_expression|_pattern)?$/.test(type) && isLoneValue && !/,\s*\)$/.test(text)))
    return null
  return before + text + after
}

/** Leaves out the children that are far from the conflict, which are the same in every version. */
function nearConflict(language: Language, spans: Versions<Span | null>, type: string) {
  const all = mapVersions(
    spans,
    (span) =>
      span && { span, children: span.node.type === type ? childrenOf(language, span.node) : [span.node] },
  )
  const spare = (count: (version: NonNullable<(typeof all.values)[number]>) => number) =>
    Math.max(0, Math.min(...all.values.flatMap((version) => (version ? count(version) : []))) - CONTEXT)
  const head = spare(({ span, children }) =>
    children.findLastIndex((child) => child.startIndex < span.source.from),
  )
  const tail = spare(
    ({ span, children }) => children.filter((child) => child.startIndex >= span.source.to).length,
  )
  return mapVersions(all, (version) => {
    if (!version) return null
    const { span } = version
    const { text } = span.source
    const children = version.children.slice(head, version.children.length - tail)
    const [first, last] = [children[0], children.at(-1)]
    const start = head > 0 && first ? rangeOf(first, text).start : span.start
    const end = tail > 0 && last ? rangeOf(last, text).end : span.end
    return {
      before: text.slice(span.start, start),
      after: text.slice(end, span.end),
      span: { ...span, start, end },
      children,
    }
  })
}

/** Lines that another side added would keep the old indentation, which can change what they belong to. */
function isReindented(lists: readonly (readonly SyntaxEntry[])[]): boolean {
  const indents = lists.flatMap((list) => {
    const span = list.find(({ isStatement }) => isStatement)?.span
    return span ? [indentAt(span.source.text, span.start)] : []
  })
  return new Set(indents).size > 1
}

/** Undefined if the entry is removed, and null for a conflict. */
function mergeEntry(
  language: Language,
  id: string,
  lists: Versions<Matched>,
  depth: number,
): MergedEntry | undefined | null {
  const entries = narrow(
    mapVersions(lists, (list) => list.get(id)),
    (entry) => entry && textOf(entry),
  )
  const entry = firstValue(entries)
  if (entries.agreed) return entry && { id, entry, text: entry.lead + entry.body, trail: entry.trail }
  if (!entry?.span || sideValues(entries).some((other) => !other?.span)) return null

  const isBare = isOneOf(language.bare, entry.span.node.type)
  const wasAddedTwice = inPlay(entries).some((index) => !valueAt(entries, index))
  const mayUnite = entry.identity ? KINDS[entry.identity.kind].unites : !entry.isStatement
  if (wasAddedTwice && !mayUnite) return null
  // One side's `#[cfg]` must not come to govern what another added.
  const attributes = sideValues(entries).map((other) => other?.lead.match(/#\[.*/g)?.join())
  if (wasAddedTwice && new Set(attributes).size > 1) return null

  // The comment beside a block's last line is about the last entry in it, so it is merged in there.
  const isOpenEnded =
    entries.values.every((other) => !other?.comma) &&
    (isBare || sideValues(entries).some((other) => other?.body.includes('\n')))
  const spans = mapVersions(entries, (other) =>
    other?.span
      ? {
          ...other.span,
          start: other.span.start - (isBare ? other.lead.length : 0),
          end: other.span.end + (isOpenEnded ? other.trail.length : 0),
        }
      : null,
  )
  const lead = isBare ? '' : mergeProse(mapVersions(entries, (other) => other?.lead ?? ''))
  const trail = isOpenEnded ? '' : agreedText(mapVersions(entries, (other) => other?.trail ?? ''))
  const body = lead === null || trail === null ? null : mergeNodes(language, spans, depth + 1)
  return body === null ? null : { id, entry, text: lead + body, trail: trail ?? '' }
}
