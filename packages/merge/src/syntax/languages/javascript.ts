import type { Node } from 'web-tree-sitter'
import { type Language, outsideBraces, type Rule } from './rules.ts'

const TOP = 'program internal_module>statement_block module>statement_block'
const LAST_WORD = /[^\s]+$/

/** An import for its effects alone, such as a style sheet, has no name: its order matters. */
const importName = (node: Node) => (/^import\s*['"]/.test(node.text) ? undefined : outsideBraces(node))

const importedNames = (node: Node) =>
  node
    .descendantsOfType('identifier')
    .filter((name) => name.nextSibling?.type !== 'as')
    .map(({ text }) => text)

const unquoted = (field: string) => (node: Node) =>
  node.childForFieldName(field)?.text.replace(/^['"]|['"]$/g, '')

/** A getter, a setter and a static member can share a name. */
function memberName(node: Node) {
  const marks = node.children.filter(({ type }) => /^(static|get|set|static get)$/.test(type))
  const name = unquoted('name')(node) ?? unquoted('property')(node)
  return name && [...marks.map(({ type }) => type), name].join(' ')
}

/** The title of a test or a suite, if the function that is called is one of these. */
const titleOf = (callee: RegExp) => (node: Node) => {
  if (!callee.test(node.text)) return undefined
  const [title, body] = node.childForFieldName('arguments')?.namedChildren ?? []
  return body && title?.type.endsWith('string') ? `'${title.text.slice(1, -1)}'` : undefined
}

const rules: Rule[] = [
  { in: TOP, of: 'import_statement', kind: 'import', name: importName, binds: importedNames },
  {
    in: TOP,
    of: 'lexical_declaration variable_declaration',
    kind: 'import',
    name: (node) =>
      /^\w+\s[^=]+=\s*require\([^()]+\)[.\w]*;?$/.test(node.text) ? outsideBraces(node) : undefined,
    binds: (node) => node.text.split('=')[0]?.match(/(?<!^)\b[\w$]+\b(?!\s*:)/g) ?? [],
  },
  {
    in: 'named_imports export_clause',
    of: 'import_specifier export_specifier',
    kind: 'member',
    name: LAST_WORD,
  },
  {
    in: 'program>variable_declaration program>lexical_declaration',
    of: 'variable_declarator',
    kind: 'member',
    name: 'name',
  },
  { in: 'object_pattern', of: 'shorthand_property_identifier_pattern', kind: 'member', name: LAST_WORD },
  { in: TOP, of: 'export_statement', kind: 'member', name: /^export default\b/ },
  {
    in: TOP,
    of: 'export_statement',
    kind: 'group',
    name: (node) => (/^export\s+(type\s+)?[{*]/.test(node.text) ? outsideBraces(node) : undefined),
  },
  {
    in: TOP,
    of: 'function_declaration generator_function_declaration class_declaration abstract_class_declaration interface_declaration type_alias_declaration enum_declaration internal_module',
    kind: 'definition',
    name: 'name',
  },
  { in: TOP, of: 'lexical_declaration variable_declaration', kind: 'definition', name: /^\w+\s+([\w$]+)/ },
  {
    in: TOP,
    of: 'assignment_expression',
    kind: 'definition',
    name: /^(?:module\.)?(exports(?:\.[\w$]+)?|[\w$]+\.prototype\.[\w$]+)\s*=/,
  },
  {
    in: 'program statement_block',
    of: 'call_expression',
    kind: 'group',
    name: titleOf(/^(test\.)?(describe|suite|context)\b/),
  },
  {
    in: 'program statement_block',
    of: 'call_expression',
    kind: 'member',
    name: titleOf(/^(test|it|(t|Deno)\.test)\b(?!\.(step|before|after))/),
  },
  {
    in: 'class_body object',
    of: 'method_definition field_definition public_field_definition abstract_method_signature',
    kind: 'definition',
    name: memberName,
  },
  {
    in: 'interface_body object_type',
    of: 'property_signature method_signature',
    kind: 'member',
    name: memberName,
  },
  { in: 'object', of: 'pair', kind: 'member', name: unquoted('key') },
  { in: 'object', of: 'shorthand_property_identifier', kind: 'member', name: LAST_WORD },
  // A member with no value is numbered by its place.
  {
    in: 'enum_body',
    of: 'enum_assignment',
    kind: 'member',
    name: 'name',
    binds: (node) => node.namedChildren.map(({ text }) => text),
  },
  {
    in: 'jsx_opening_element jsx_self_closing_element',
    of: 'jsx_attribute',
    kind: 'member',
    name: /^[^=\s]+/,
  },
]

const shared = {
  rules,
  wrappers: 'export_statement expression_statement ambient_declaration await_expression',
  attached: 'decorator',
  // The grammar lacks this form, which is common in the index files that forks all add to.
  respell: (text: string) => text.replace(/^export type \* from/gm, 'export * as T from'),
  semicolons: 'class_body interface_body object_type',
  commas: 'named_imports export_clause object object_pattern enum_body',
}

export const javascript: Language = { ...shared, grammar: 'javascript', files: /\.([cm]?js|jsx)$/ }
export const typescript: Language = { ...shared, grammar: 'typescript', files: /\.[cm]?ts$/ }
export const tsx: Language = { ...shared, grammar: 'tsx', files: /\.tsx$/ }
