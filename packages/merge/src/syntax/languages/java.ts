import type { Node } from 'web-tree-sitter'
import type { Language } from './rules.ts'

const SCOPES = 'program class_body interface_body enum_body_declarations'

/** Overloads differ in the types of their parameters. */
function signature(node: Node) {
  const parameters = node.childForFieldName('parameters')?.namedChildren ?? []
  const types = parameters.map((parameter) => (parameter.childForFieldName('type') ?? parameter).text)
  return `${node.childForFieldName('name')?.text}(${types.join(', ')})`
}

export const java: Language = {
  grammar: 'java',
  files: /\.java$/,
  commas: 'enum_body element_value_array_initializer',
  rules: [
    {
      in: 'program',
      of: 'import_declaration',
      kind: 'import',
      name: /.*/s,
      binds: (node) => /^import\s+(?!static\b).*\.(\w+)\s*;/.exec(node.text)?.slice(1) ?? [],
    },
    {
      in: SCOPES,
      of: 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
      kind: 'definition',
      name: 'name',
    },
    { in: SCOPES, of: 'method_declaration constructor_declaration', kind: 'definition', name: signature },
    {
      in: SCOPES,
      of: 'field_declaration constant_declaration',
      kind: 'member',
      name: (node) => node.childForFieldName('declarator')?.childForFieldName('name')?.text,
    },
    { in: 'enum_body', of: 'enum_constant', kind: 'member', name: 'name' },
    // The tests of a suite.
    {
      in: 'element_value_array_initializer',
      of: 'class_literal',
      kind: 'member',
      name: (node) => {
        const [annotation] = node.parent?.parent?.parent?.namedChildren ?? []
        return /Suite|Select/.test(annotation?.text ?? '') ? node.text : undefined
      },
    },
  ],
}
