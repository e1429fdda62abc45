import type { Node } from 'web-tree-sitter'
import type { Language } from './rules.ts'

const keyOf = (node: Node) => node.firstNamedChild?.text.replace(/["']/g, '')

/** The first of `a.b` and `a.c` defines `a` as well, so that key can have no other value. */
function definedKeys(node: Node) {
  const headOf = ({ firstNamedChild: key }: Node) => (key?.type === 'dotted_key' ? keyOf(key) : undefined)
  const head = headOf(node)
  const isFirst = head && node.parent?.namedChildren.find((pair) => headOf(pair) === head)?.id === node.id
  return [keyOf(node) ?? '', ...(isFirst ? [head] : [])]
}

/** Other arrays may be in an order that matters. A requirement goes by its package, whatever the version. */
function dependencyName(node: Node) {
  const pair = node.parent?.parent
  const path = [pair?.parent, pair].map((holder) => holder && keyOf(holder)).join('.')
  const isSet = /dependenc|\b(requires|members|features)\b/.test(path)
  return isSet ? /^["']([^"'\s<>=!~;[]+)/.exec(node.text)?.[1] : undefined
}

const partsOf = (key: Node | null): string[] =>
  key?.type === 'dotted_key' ? key.namedChildren.flatMap(partsOf) : [key?.text.replace(/["']/g, '') ?? '']

/** The keys that both a pair and a table's header define, as `a = {}` in `[x]` and `[x.a]` do. */
function keysWithHeaders(root: Node): string[] {
  const elements = new Map<string, number>()
  // A key below an array of tables belongs to the latest of them.
  const below = (path: string, part: string) => `${path}\0${elements.get(path) ?? 0}\0${part}`
  const [headers, opened] = [new Set<string>(), new Set<string>()]
  const keys: { path: string; name: string; isValue: boolean }[] = []
  for (const node of root.namedChildren) {
    const header = node.type.startsWith('table') ? partsOf(node.firstNamedChild) : []
    let table = ''
    for (const part of header) {
      table = below(table, part)
      opened.add(table)
    }
    headers.add(table)
    if (node.type === 'table_array_element') elements.set(table, (elements.get(table) ?? 0) + 1)
    for (const pair of [node, ...node.namedChildren].filter(({ type }) => type === 'pair')) {
      const parts = partsOf(pair.firstNamedChild)
      let path = table
      for (const [at, part] of parts.entries()) {
        path = below(path, part)
        const name = [...header, ...parts.slice(0, at + 1)].join('.')
        keys.push({ path, name, isValue: at === parts.length - 1 })
      }
    }
  }
  return keys.filter(({ path, isValue }) => (isValue ? opened : headers).has(path)).map(({ name }) => name)
}

export const toml: Language = {
  grammar: 'toml',
  files: /\.toml$/,
  commas: 'array inline_table',
  clashes: keysWithHeaders,
  rules: [
    {
      in: 'document table table_array_element inline_table',
      of: 'pair',
      kind: 'member',
      name: keyOf,
      binds: definedKeys,
    },
    // A key below a table's header would belong to that table.
    { in: 'document', of: 'table', kind: 'table', name: keyOf, rank: () => 1 },
    { in: 'pair>array', of: 'string', kind: 'member', name: dependencyName },
  ],
}

export const yaml: Language = {
  grammar: 'yaml',
  files: /\.ya?ml$/,
  bare: 'document block_node block_mapping block_sequence',
  indented: true,
  commas: 'flow_mapping',
  rules: [
    { in: 'block_mapping flow_mapping', of: 'block_mapping_pair flow_pair', kind: 'table', name: keyOf },
  ],
}
