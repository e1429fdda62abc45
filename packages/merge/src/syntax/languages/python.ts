import type { Node } from 'web-tree-sitter'
import type { Language } from './rules.ts'

const IMPORTS = 'module if_statement>block'
const SCOPES = 'module class_definition>block'

const importedNames = (node: Node) =>
  node.childrenForFieldName('name').map((name) => (name.childForFieldName('alias') ?? name).text)

/** In an enum, a second member with one value would be only an alias of the first. */
function assignedNames(node: Node) {
  const [name, value] = ['left', 'right'].map((field) => node.childForFieldName(field))
  const names = [name?.text ?? '']
  if (value?.type !== 'integer' && value?.type !== 'string') return names
  const body = node.parent?.type === 'block' ? node.parent : node.parent?.parent
  const isEnum = /(Enum|Flag)\b/.test(body?.parent?.childForFieldName('superclasses')?.text ?? '')
  return isEnum ? [...names, value.text] : names
}

export const python: Language = {
  grammar: 'python',
  files: /\.pyi?$/,
  wrappers: 'decorated_definition expression_statement',
  bare: 'block',
  indented: true,
  commas: 'import_from_statement dictionary argument_list list tuple',
  rules: [
    { in: IMPORTS, of: 'import_statement', kind: 'import', name: /.*/s, binds: importedNames },
    // What `import *` brings can hide other names, so its order matters.
    {
      in: IMPORTS,
      of: 'import_from_statement',
      kind: 'import',
      name: (node) =>
        node.text.endsWith('*') ? undefined : `from ${node.childForFieldName('module_name')?.text}`,
      binds: importedNames,
    },
    {
      in: 'import_from_statement',
      of: 'dotted_name aliased_import',
      kind: 'group',
      name: (node) => (node.previousSibling?.type === 'from' ? undefined : node.text),
    },
    { in: SCOPES, of: 'function_definition class_definition', kind: 'definition', name: 'name' },
    {
      in: SCOPES,
      of: 'assignment',
      kind: 'member',
      name: /^(\w+)\s*[:=]/,
      binds: assignedNames,
      // In a dataclass, a field with no default cannot follow one that has.
      rank: (node) => (node.childForFieldName('right') ? 0 : -0.5),
    },
    {
      in: 'assignment>list assignment>tuple',
      of: 'string',
      kind: 'member',
      name: (node) => (node.parent?.parent?.text.startsWith('__all__') ? node.text.slice(1, -1) : undefined),
    },
    {
      in: 'dictionary',
      of: 'pair',
      kind: 'member',
      name: (node) => node.childForFieldName('key')?.text.replaceAll("'", '"'),
    },
    { in: 'argument_list', of: 'keyword_argument', kind: 'member', name: 'name' },
  ],
}

export const requirements: Language = {
  grammar: 'requirements',
  files: /(^|\/)requirements([^/]*|\/[^/]+)\.(txt|in)$/,
  indented: true,
  rules: [
    {
      in: 'file',
      of: 'requirement',
      kind: 'member',
      name: (node) => node.firstNamedChild?.text.toLowerCase().replace(/[_.]/g, '-'),
    },
  ],
}
