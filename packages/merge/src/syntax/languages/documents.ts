import type { Node } from 'web-tree-sitter'
import type { Language } from './rules.ts'

const keyOf = (node: Node) => node.firstNamedChild?.text.replace(/["']/g, '')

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
    { in: 'document table table_array_element inline_table', of: 'pair', kind: 'member', name: keyOf },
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

export const markdown: Language = {
  grammar: 'markdown',
  files: /\.(md|markdown)$/,
  bare: 'list',
  rules: [
    // What follows a heading belongs to it, unless it is a heading as high or higher.
    {
      in: 'document section',
      of: 'section',
      kind: 'group',
      name: /^\s*#+ .*/,
      rank: (node) => 7 - node.text.trimStart().indexOf(' '),
    },
    // Numbered lists are in an order that matters.
    { in: 'section list_item', of: 'list', kind: 'group', name: /^\s*([-*+])\s/ },
    {
      in: 'list',
      of: 'list_item',
      kind: 'group',
      name: (node) =>
        /^\s*[-*+]\s/.test(node.text)
          ? node.children.find(({ type }) => type === 'paragraph')?.text
          : undefined,
    },
    { in: 'section', of: 'link_reference_definition', kind: 'member', name: /^\s*\[[^\]]*\]/ },
  ],
}
