import type { Node } from 'web-tree-sitter'
import { type Language, outsideBraces } from './rules.ts'

const SCOPES = 'source_file declaration_list'

const usedNames = (node: Node) => node.text.match(/\b(?!self\b|_\b)\w+(?=\s*[,;}])/g) ?? []

/** Where some variants have numbers, one without is numbered by its place. */
function variantName(node: Node) {
  const hasNumber = (variant: Node) => variant.childForFieldName('value') !== null
  const isByPlace = !hasNumber(node) && node.parent?.namedChildren.some(hasNumber)
  return isByPlace ? undefined : node.childForFieldName('name')?.text
}

export const rust: Language = {
  grammar: 'rust',
  files: /\.rs$/,
  attached: 'attribute_item',
  commas: 'use_list field_declaration_list enum_variant_list field_initializer_list',
  rules: [
    { in: SCOPES, of: 'use_declaration', kind: 'import', name: outsideBraces, binds: usedNames },
    {
      in: 'use_list',
      of: 'identifier self scoped_identifier use_as_clause scoped_use_list',
      kind: 'import',
      name: outsideBraces,
    },
    { in: SCOPES, of: 'mod_item', kind: 'table', name: /\bmod\s+\w+/ },
    // Two `impl Trait for Type` are two definitions, whereas a type may have many plain `impl` blocks.
    { in: SCOPES, of: 'impl_item', kind: 'member', name: /^[^{]*\sfor\s[^{]*/ },
    { in: SCOPES, of: 'impl_item', kind: 'group', name: /^[^{]*/ },
    {
      in: SCOPES,
      of: 'function_item function_signature_item struct_item enum_item union_item trait_item type_item associated_type const_item static_item',
      kind: 'definition',
      name: 'name',
    },
    { in: 'field_declaration_list', of: 'field_declaration', kind: 'member', name: 'name' },
    {
      in: 'enum_variant_list',
      of: 'enum_variant',
      kind: 'member',
      name: variantName,
      binds: (node) => ['name', 'value'].flatMap((field) => node.childForFieldName(field)?.text ?? []),
    },
    {
      in: 'field_initializer_list',
      of: 'field_initializer shorthand_field_initializer',
      kind: 'member',
      name: /^\w+/,
    },
  ],
}
