import { isDeepStrictEqual } from 'node:util'
import type { Report } from '../input/entries.ts'
import type { Stamp } from './turns.ts'

/** An entry of a log in which each names its parent. */
export interface Link<Body> extends Stamp {
  readonly id: string | undefined
  /** Null for a root. Undefined where the entry does not say, so that it follows the one before. */
  readonly parentId: string | null | undefined
  readonly body: Body
  parent?: Link<Body> | null
}

/** Sets every `parent`, mending what is broken, and returns the entries with parents first. */
export function joinLinks<Body>(all: readonly Link<Body>[], report: Report): Link<Body>[] {
  const byId = new Map<string, Link<Body>>()
  const links: Link<Body>[] = []
  const before = new Map<Link<Body>, Link<Body> | null>()
  for (const link of all) {
    const earlier = link.id === undefined ? undefined : byId.get(link.id)
    if (earlier) {
      const repeats = isDeepStrictEqual(earlier.body, link.body)
      const outcome = repeats ? 'The repeat was skipped.' : 'They differ, so both were kept.'
      report(link.line, 'duplicate-id', `Line ${earlier.line} has the same id, ${link.id}. ${outcome}`)
      if (repeats) continue
    }
    const previous = links.at(-1) ?? null
    const { parentId } = link
    link.parent = parentId === undefined ? previous : parentId === null ? null : byId.get(parentId)
    if (link.parent === undefined) before.set(link, previous)
    if (link.id !== undefined) byId.set(link.id, link)
    links.push(link)
  }
  if (before.size === 0) return links

  for (const [link, previous] of before) {
    link.parent = byId.get(link.parentId ?? '')
    if (link.parent) continue
    link.parent = previous
    report(
      link.line,
      'missing-parent',
      `Its parent, ${link.parentId}, is not in the file. ${mended(previous)}`,
    )
  }
  return parentsFirst(links, report)
}

const mended = (parent: Stamp | null) =>
  parent ? `It now follows line ${parent.line}.` : 'It now starts the conversation.'

function parentsFirst<Body>(links: readonly Link<Body>[], report: Report): Link<Body>[] {
  const placed = new Set<Link<Body>>()
  let last: Link<Body> | null = null
  for (const link of links) {
    while (!placed.has(link)) {
      const path = new Set<Link<Body>>()
      let above: Link<Body> | null | undefined = link
      for (; above && !placed.has(above) && !path.has(above); above = above.parent) path.add(above)
      const upwards = [...path]
      if (above && path.has(above)) {
        const first = upwards.slice(upwards.indexOf(above)).reduce((a, b) => (b.line < a.line ? b : a))
        first.parent = last
        report(first.line, 'cycle', `This entry is its own ancestor. ${mended(last)}`)
        continue
      }
      for (const step of upwards.reverse()) placed.add(step)
      last = link
    }
  }
  return [...placed]
}
