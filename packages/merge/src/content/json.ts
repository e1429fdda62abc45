import { isDeepStrictEqual } from 'node:util'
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
  type JsonObject,
  joinObject,
  type Member,
  parseJson,
  splitDocument,
  splitObject,
} from './json-text.ts'
import { mergeKeyOrder } from './key-order.ts'
import { isHunk, mergeLines, type Piece, textOfSide } from './lines.ts'

/** Decides a value on which the sides disagree. Undefined stands for a key that is absent. */
type ConflictResolver = <T>(disputed: Versions<T>) => T

const MAX_DEPTH = 100
const HAS_COMMENT = /\S/

export const isJsonPath = (path: string) =>
  /\.(jsonc?|webmanifest|code-workspace)$|(^|\/)(\.(babel|eslint|prettier|swc)rc|(composer|Pipfile|flake|deno|bun)\.lock)$/.test(
    path,
  )

/**
 * Merges raw JSON texts by key, from the sides' own text, so that layout and comments survive. Where keys
 * conflict too, the hunks cover only those keys. Null if the texts cannot be merged this way.
 */
export function mergeJson(texts: Versions<string>): Piece[] | null {
  if (inPlay(texts).some((index) => parseJson(valueAt(texts, index)) === undefined)) return null
  const anchor = anchorOf(texts)
  const involved = new Set<number>()
  const favouring = (favoured: number) =>
    mergeDocument(texts, (disputed) => {
      for (const side of disputed.sides) involved.add(side)
      return valueAt(disputed, disputed.sides.includes(favoured) ? favoured : anchorOf(disputed))
    })

  const neutral = favouring(anchor)
  if (involved.size === 0) return parseJson(neutral) === undefined ? null : [neutral]

  // Each side's outcome differs from the neutral one only where keys conflict, so their lines conflict just there.
  const outcomes = mapVersions(texts, (_, index) => (involved.has(index) ? favouring(index) : neutral))
  if (outcomes.values.some((text) => parseJson(text) === undefined)) return null
  const pieces = mergeLines(outcomes)
  // Lines could merge where keys do not, and that would decide a conflict by accident.
  const isExact = (side: number) =>
    pieces.map((piece) => textOfSide(piece, side)).join('') === valueAt(outcomes, side)
  return pieces.some(isHunk) && outcomes.sides.every(isExact) ? pieces : null
}

function mergeDocument(texts: Versions<string>, onConflict: ConflictResolver): string {
  const parts = mapInPlay(texts, splitDocument, { before: '', value: '', after: '' })
  const of = (part: 'before' | 'value' | 'after') => mapVersions(parts, (document) => document[part])
  const value = mergeValue(of('value'), onConflict, 0) ?? onConflict(narrow(of('value')))
  return mergeSpacing(of('before'), onConflict) + value + mergeSpacing(of('after'), onConflict)
}

/** Differences in blank space alone are not worth a conflict. Those in comments are. */
function mergeSpacing(texts: Versions<string>, onConflict: ConflictResolver): string {
  const standing = narrow(texts)
  if (standing.agreed) return firstValue(standing)
  const comments = narrow(standing, (text) => text.trim())
  return comments.agreed ? least(comments) : onConflict(comments)
}

/** A choice among equivalent texts that does not depend on the order of the sides. */
const least = (texts: Versions<string>) => sideValues(texts).sort()[0] as string

/** Null if the sides disagree on the value as a whole. The empty text stands for no value. */
function mergeValue(texts: Versions<string>, onConflict: ConflictResolver, depth: number): string | null {
  const standing = narrow(texts)
  if (standing.agreed) return firstValue(standing)
  const objects = mapInPlay(standing, (text) => splitObject(text || '{}'), null)
  if (depth < MAX_DEPTH && inPlay(objects).every((index) => valueAt(objects, index))) {
    return mergeObject(
      mapVersions(objects, (object) => object ?? NO_OBJECT),
      onConflict,
      depth,
    )
  }
  const meant = narrow(standing, meaningOf(standing))
  if (meant.agreed) return least(meant)
  const pieces = mergeLines(standing)
  return pieces.some(isHunk) || parseJson(pieces.join('')) === undefined ? null : pieces.join('')
}

/** Gives texts that differ only in blank space the same key. */
function meaningOf(texts: Versions<string>): (text: string) => unknown {
  const bare = (text: string) => text.replace(/\s+/g, '')
  return (text) =>
    texts.values.find(
      (other) =>
        other === text ||
        (bare(other) === bare(text) && isDeepStrictEqual(parseJson(other), parseJson(text))),
    )
}

const NO_OBJECT: JsonObject = { members: new Map(), trailingComma: false, close: '' }

function mergeObject(objects: Versions<JsonObject>, onConflict: ConflictResolver, depth: number): string {
  const orders = mapVersions(objects, ({ members }) => [...members.keys()])
  const merged = new Map<string, Member>()
  for (const key of new Set(sideValues(orders).flat())) {
    const member = mergeMember(
      mapVersions(objects, ({ members }) => members.get(key)),
      onConflict,
      depth,
    )
    if (member) merged.set(key, member)
  }
  const members = mergeKeyOrder(orders, new Set(merged.keys())).map((key) => merged.get(key) as Member)
  const trailingComma = sideValues(narrow(mapVersions(objects, (object) => object.trailingComma))).every(
    Boolean,
  )
  const close = mergeSpacing(
    mapVersions(objects, (object) => object.close),
    onConflict,
  )
  return joinObject(respace(members, sideValues(objects)), trailingComma, close)
}

const contentOf = (member?: Member) =>
  member && `${member.lead.trim()}\0${member.value}\0${member.tail.trim()}\0${member.remark.trim()}`

function mergeMember(
  members: Versions<Member | undefined>,
  onConflict: ConflictResolver,
  depth: number,
): Member | undefined {
  const present = { ...members, sides: members.sides.filter((side) => valueAt(members, side)) }
  if (present.sides.length < members.sides.length) {
    const standing = narrow(members, contentOf)
    if (sideValues(standing).includes(undefined)) return standing.agreed ? undefined : onConflict(standing)
  }
  // A base that lacks the member must differ from every side, even from one whose part is empty.
  const of = (part: keyof Member, absent = '\0') => mapVersions(present, (member) => member?.[part] ?? absent)
  const spacing = (part: keyof Member) => mergeSpacing(of(part), onConflict).replace('\0', '')
  const value = mergeValue(of('value', ''), onConflict, depth + 1) ?? onConflict(narrow(of('value', '')))
  if (value === '') return undefined
  return {
    lead: spacing('lead'),
    head: least(narrow(of('head'))),
    value,
    tail: spacing('tail'),
    remark: spacing('remark'),
  }
}

/** On one line, the space before a member belongs to its place: the first often has none. */
function respace(members: readonly Member[], sides: readonly JsonObject[]): Member[] {
  const isInline = (lead: string) => !lead.includes('\n') && !HAS_COMMENT.test(lead)
  if (!members.some(({ lead }) => isInline(lead))) return [...members]
  const leadsAt = (place: number) =>
    sides
      .flatMap((side) => [...side.members.values()][place]?.lead ?? [])
      .filter(isInline)
      .sort()
  const [first] = leadsAt(0)
  const [later = members[0]?.head.endsWith(' ') ? ' ' : ''] = leadsAt(1)
  return members.map((member, place) =>
    isInline(member.lead) ? { ...member, lead: place === 0 ? (first ?? member.lead) : later } : member,
  )
}
