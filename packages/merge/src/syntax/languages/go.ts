import type { Node } from 'web-tree-sitter'
import type { Language } from './rules.ts'

const importedNames = (node: Node) =>
  node
    .descendantsOfType('import_spec')
    .map(
      (spec) => spec.childForFieldName('name')?.text ?? /(\w+)(\/v\d+|\.v\d+)?"$/.exec(spec.text)?.[1] ?? '_',
    )
    .filter((name) => name !== '_' && name !== '.')

function methodName(node: Node) {
  const [receiver] = node.childForFieldName('receiver')?.descendantsOfType('type_identifier') ?? []
  return `${receiver?.text}.${node.childForFieldName('name')?.text}`
}

export const go: Language = {
  grammar: 'go',
  files: /\.go$/,
  wrappers: 'expression_statement',
  bare: 'statement_list',
  commas: 'literal_value',
  rules: [
    {
      in: 'source_file',
      of: 'import_declaration',
      kind: 'import',
      name: /^import\s*(\(|.*)/,
      binds: importedNames,
    },
    { in: 'import_spec_list', of: 'import_spec', kind: 'import', name: 'path' },
    // `init` functions run in order.
    { in: 'source_file', of: 'function_declaration', kind: 'definition', name: /^func\s+(?!init\b)(\w+)/ },
    { in: 'source_file', of: 'method_declaration', kind: 'definition', name: methodName },
    {
      in: 'source_file',
      of: 'type_declaration var_declaration const_declaration',
      kind: 'definition',
      name: /^\w+\s+(?!_\s)(\w+)/,
    },
    { in: 'var_spec_list type_declaration', of: 'var_spec type_spec', kind: 'member', name: /^(?!_\s)\w+/ },
    // With `iota` or with no value, a constant's value depends on its place.
    {
      in: 'const_declaration',
      of: 'const_spec',
      kind: 'member',
      name: (node) =>
        /\biota\b/.test(node.parent?.text ?? '') || !node.childForFieldName('value')
          ? undefined
          : node.childForFieldName('name')?.text,
    },
    { in: 'field_declaration_list', of: 'field_declaration', kind: 'member', name: /^(?!_\s)[*\w.]+/ },
    { in: 'interface_type', of: 'method_elem', kind: 'member', name: 'name' },
    { in: 'literal_value', of: 'keyed_element', kind: 'member', name: 'key' },
    { in: 'statement_list', of: 'call_expression', kind: 'member', name: /^[tb]\.Run\(("[^"]*"),/ },
  ],
}
