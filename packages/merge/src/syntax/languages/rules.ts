import type { Node } from 'web-tree-sitter'

/** How a kind of entry behaves in a list whose order means nothing. */
export const KINDS = {
  /** Comes before its neighbours. Two of the same module become one, with the names of both. */
  import: { unique: false, unites: true },
  /** Is still the same entry after a rename. */
  definition: { unique: true, unites: false },
  member: { unique: true, unites: false },
  /** Two additions of one name become one, if what they hold does not conflict. */
  table: { unique: true, unites: true },
  /** Like a table, but its name may repeat. */
  group: { unique: false, unites: true },
} as const

/** A field of the node, a pattern whose first group (or whole match) is taken from its text, or a function. */
type Name = string | RegExp | ((node: Node) => string | undefined)

/** Says that some children of some nodes go by a name. One with no name keeps its place in the order. */
export interface Rule {
  /** The parents' types. `outer>inner` is an `inner` directly within an `outer`. */
  readonly in: string
  /** The children's types. */
  readonly of: string
  readonly kind: keyof typeof KINDS
  readonly name: Name
  /** The names that it brings into scope, where they differ from its own. */
  readonly binds?: (node: Node) => string[]
  /** Among additions at one place, lower ranks come first. */
  readonly rank?: (node: Node) => number
}

/** Lists of node types are separated by spaces. */
export interface Language {
  /** As tree-sitter calls it. */
  readonly grammar: string
  readonly files: RegExp
  /** The first that gives a name applies. */
  readonly rules: readonly Rule[]
  /** Nodes that are named after their last child, such as an export. */
  readonly wrappers?: string
  /** Like comments, these belong to the entry that follows them. */
  readonly attached?: string
  /** Lists with no opening token: a comment above one is about its first entry. */
  readonly bare?: string
  /** Whether blocks end where their indentation does. */
  readonly indented?: boolean
  /** Lists whose entries need commas between them. */
  readonly commas?: string
  /** Lists in which a semicolon, like a comma, is not part of the entry before it. */
  readonly semicolons?: string
  /** What the grammar is given in place of a text. It has the same length, so positions hold for both. */
  readonly respell?: (text: string) => string
  /** The names in a file that entries of different lists define, and only one may. */
  readonly clashes?: (root: Node) => string[]
  /** Files that several sides created are different documents if this differs. */
  readonly title?: RegExp
}

export interface Identity {
  readonly name: string
  readonly kind: Rule['kind']
  readonly rank: number
  /** What no other entry of the list may define. */
  defines(): string[]
}

export const isOneOf = (types: string | undefined, type: string) => ` ${types} `.includes(` ${type} `)

/** The text with the contents of its braces left out, which names an import whatever it takes. */
export const outsideBraces = (node: Node) => node.text.replace(/\{.*\}/s, '{}').replace(/;$/, '')

function nameOf(name: Name, node: Node): string | undefined {
  if (typeof name === 'function') return name(node)
  if (typeof name === 'string') return node.childForFieldName(name)?.text
  const match = name.exec(node.text)
  return match?.[1] ?? match?.[0]
}

/** Gives the function that identifies the children of `parent`. */
export function identifier(language: Language, parent: Node): (child: Node) => Identity | undefined {
  const { type } = parent
  const rules = language.rules.filter(
    (rule) =>
      isOneOf(rule.in, type) ||
      (rule.in.includes(`>${type}`) && isOneOf(rule.in, `${parent.parent?.type}>${type}`)),
  )
  function identify(node: Node): Identity | undefined {
    const childType = node.type
    for (const { of, kind, name: source, binds, rank } of rules) {
      const name = isOneOf(of, childType) && nameOf(source, node)?.replace(/\s+/g, ' ').trim()
      if (!name) continue
      return {
        name,
        kind,
        rank: rank?.(node) ?? (kind === 'import' ? -1 : 0),
        defines: () => binds?.(node) ?? (KINDS[kind].unique ? [name] : []),
      }
    }
    const inner = isOneOf(language.wrappers, childType) && node.namedChildren.findLast((one) => !one.isExtra)
    return inner ? identify(inner) : undefined
  }
  return rules.length > 0 ? identify : () => undefined
}
