import type { Node } from 'web-tree-sitter'
import type { RawHunk } from '../content/lines.ts'
import type { SyntaxEntry } from './entries.ts'
import { identifier, type Language } from './languages/rules.ts'
import type { Matched } from './match.ts'
import { countWords } from './words.ts'

const OPERATION = /^(binary|boolean|comparison|unary|not|ternary|conditional)_(expression|operator)$/

const NESTING =
  /^(call|method_invocation|subscript|attribute|jsx_element|generic_type|arrow_function|if_statement)$|_(expression|operator)$/

/** What works only at the start of a file, or is about all of it. */
const PREAMBLE =
  /^(\uFEFF|#!|\/\/!|(#|\/[/*]).*(@ts-nocheck|@flow|@jsx|<reference|coding[:=]|eslint-disable |copyright|licen[sc]e).*)/i

const differ = (values: readonly unknown[]) => new Set(values).size > 1

/** With one side's operator and another's longer operand, `a * b` and `a + c - d` would give `a * c - d`. */
export function mayRegroup(type: string, lists: readonly (readonly SyntaxEntry[])[]): boolean {
  if (!OPERATION.test(type)) return false
  const present = lists.filter((list) => list.length > 0)
  const differIn = (part: (entry: SyntaxEntry) => unknown) =>
    differ(present.map((list) => list.map(part).join()))
  return (
    differIn(({ isNamed, body }) => isNamed || body) &&
    differIn(({ span }) => OPERATION.test(span?.node.type ?? ''))
  )
}

/**
 * Whether a side put the expression inside another of its type, or took it out of one. An argument added to
 * `f(x)` would then go to the wrong call of `g(f(x))` or of `f(x).then()`.
 */
export function changesNesting(base: Node, side: Node): boolean {
  const { type } = base
  if (side.type !== type || !NESTING.test(type)) return false
  const differIn = (part: (node: Node) => unknown) => part(base) !== part(side)
  const chained = (node: Node | null): number =>
    node ? Number(node.type === type) + chained(node.firstChild) : 0
  const count = (node: Node | null) => node?.descendantsOfType(type).length
  const callee = ({ text, startIndex, lastChild }: Node) =>
    text.slice(0, (lastChild?.startIndex ?? 0) - startIndex)
  const [old = '', now = ''] = [base, side].map(({ text }) => text.replace(/\s+/g, ''))
  return (
    differIn(chained) ||
    ((old.includes(now) || now.includes(old)) && differIn(count)) ||
    (differIn(callee) && differIn(({ lastChild }) => count(lastChild)))
  )
}

/** Whether a side edits an entry that another may have put elsewhere, as by swapping the arms of an `if`. */
export function editsWhatMoved(base: Matched, sides: readonly Matched[]): boolean {
  const timesBeside = (list: Matched, id: string, body: string) =>
    [...list].filter(([other, entry]) => other !== id && entry.body.includes(body)).length
  const hasCommas = [...base.values()].some(({ comma }) => comma === ',')
  return [...base].some(([id, { identity, isNamed, body }], place) => {
    if (identity || !isNamed) return false
    const editors = sides.filter((side) => side.has(id) && side.get(id)?.body !== body)
    if (editors.length > 1)
      return editors.some((side) => timesBeside(side, id, body) > timesBeside(base, id, body))
    // From `f(0, 10)`, `f(10, 20)` may be two edits as well as a removal and an addition.
    const hasShifted = (side: Matched) =>
      side.size === base.size && side.has(id) && [...side.keys()].indexOf(id) !== place
    return hasCommas && editors.length > 0 && sides.some(hasShifted)
  })
}

/** Whether a side comes to use an import or a definition that another removes or renames. */
export function usesWhatIsGone(base: Matched, sides: readonly Matched[]): boolean {
  const namesIn = (list: Matched) =>
    [...list.values()].flatMap(({ identity }) =>
      identity?.kind === 'import' || identity?.kind === 'definition' ? identity.defines() : [],
    )
  const uses = (list: Matched, name: string) =>
    countWords([...list.values()].map(({ body }) => body).join(' ')).get(name) ?? 0
  const kept = sides.map((side) => new Set(namesIn(side)))
  return namesIn(base)
    .filter((name) => kept.some((names) => !names.has(name)))
    .some((name) => sides.some((side, at) => kept[at]?.has(name) && uses(side, name) > uses(base, name)))
}

/** Whether a side converted the line endings, which the other sides' lines would not follow. */
export function convertsLineEndings({ base, sides }: RawHunk): boolean {
  const endingsOf = (text: string) => new Set(text.match(/\r?\n/g))
  const old = endingsOf(base)
  return (
    old.size > 0 &&
    sides.some(({ text }) => text.includes('\n') && ![...endingsOf(text)].some((one) => old.has(one)))
  )
}

/** Whether a shebang, a byte order mark or the like, which a side put first, is no longer first. */
export const displacesPreamble = ({ base, sides }: RawHunk, merged: string) =>
  sides.some(({ text }) => {
    const preamble = PREAMBLE.exec(text)?.[0] ?? ''
    return !base.startsWith(preamble) && !merged.startsWith(preamble)
  })

/**
 * Whether files that each side created may be copies of one, such as a file that was picked. What one of them
 * lacks may then have been removed. Files that were written apart share only their frame: imports and headings.
 */
export function mayBeCopies(language: Language, roots: readonly Node[]): boolean {
  function contentOf(node: Node): string[] {
    const identify = identifier(language, node)
    return node.namedChildren.flatMap((child) => {
      const kind = identify(child)?.kind
      if (kind === 'import') return []
      if (kind === 'definition' || kind === 'member') return [child.text.trim()]
      return [...(kind ? [child.text.trim()] : []), ...contentOf(child)]
    })
  }
  const contents = roots.flatMap((root) => [...new Set(contentOf(root))])
  const words = roots.map(({ text }) => countWords(text))
  const isWithin = (inner: Map<string, number>, outer: Map<string, number>) =>
    inner !== outer && [...inner].every(([word, count]) => count <= (outer.get(word) ?? 0))
  return (
    new Set(contents).size < contents.length ||
    words.some((inner) => words.some((outer) => isWithin(inner, outer)))
  )
}
