import { diffLines, splitLines } from '@anabranch/trees'
import type { Node } from 'web-tree-sitter'
import { identifier, type Language } from './languages/rules.ts'
import type { Parse } from './parser.ts'

type Rows = readonly [first: number, last: number]

/** For each name, how often it is defined again in a scope that already has it, and that reaches into `rows`. */
function countRepeats(language: Language, root: Node, rows: readonly Rows[]): Map<string, number> {
  const types = new Set(language.rules.flatMap((rule) => rule.in.replace(/\w+>/g, '').split(' ')))
  const repeats = new Map<string, number>()
  for (const name of language.clashes?.(root) ?? []) repeats.set(name, (repeats.get(name) ?? 0) + 1)
  const scopes = rows.flatMap(([first, last]) =>
    root.descendantsOfType([...types], { row: first, column: 0 }, { row: last + 1, column: 0 }),
  )
  for (const scope of new Map(scopes.map((node) => [node.id, node])).values()) {
    if (scope.namedChildCount < 2) continue
    const identify = identifier(language, scope)
    const seen = new Set<string>()
    for (const name of scope.namedChildren.flatMap((child) => identify(child)?.defines() ?? [])) {
      if (seen.has(name)) repeats.set(name, (repeats.get(name) ?? 0) + 1)
      seen.add(name)
    }
  }
  return repeats
}

/** The names that `merged` defines twice in one scope, though no side does. */
export function newDuplicates(
  language: Language,
  parse: Parse,
  merged: string,
  sides: readonly string[],
): string[] {
  const repeatsIn = (text: string, rows: readonly Rows[] = [[0, text.length]]) => {
    const root = parse(text)
    return root ? countRepeats(language, root, rows) : new Map<string, number>()
  }
  // Most merges have none, which the scopes that differ from one side are enough to show.
  const edits = diffLines(splitLines(sides[0] ?? ''), splitLines(merged))
  if (
    repeatsIn(
      merged,
      edits.map(({ newStart, newEnd }) => [newStart, newEnd]),
    ).size === 0
  )
    return []
  let found = [...repeatsIn(merged)]
  for (const side of sides) {
    if (found.length === 0) break
    const own = repeatsIn(side)
    found = found.filter(([name, count]) => count > (own.get(name) ?? 0))
  }
  return found.map(([name]) => name).sort()
}
