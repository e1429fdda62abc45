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

export const toml: Language = {
  grammar: 'toml',
  files: /\.toml$/,
  commas: 'array inline_table',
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
