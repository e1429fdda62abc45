// A provider refuses a whole request for one tool's schema. This rewrites a server's into one that they
// all take. It may allow more than the original, since the server still checks its input.

import { hashBytes } from '@anabranch/trees'

type Schema = Record<string, unknown>

const isSchema = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const schemasIn = (value: unknown) => (Array.isArray(value) ? value.filter(isSchema) : [])
const propertiesOf = ({ properties }: Schema) => Object.entries(isSchema(properties) ? properties : {})
const requiredBy = ({ required }: Schema): string[] => (Array.isArray(required) ? required.map(String) : [])

const MAX_NESTING = 5

/** Brings the arguments under a top-level `$ref`, `allOf`, `oneOf` or `anyOf` up to the top. */
function flatten(schema: Schema, root = schema, depth = 0): Schema {
  const { $ref, allOf, oneOf, anyOf, ...own } = schema
  if (depth > MAX_NESTING) return own
  const target =
    typeof $ref === 'string' && $ref.startsWith('#/')
      ? $ref
          .split('/')
          .slice(1)
          .reduce<unknown>((at, key) => (isSchema(at) ? at[key] : undefined), root)
      : undefined
  const inner = (list: unknown) => schemasIn(list).map((each) => flatten(each, root, depth + 1))
  const always = [own, ...inner([target]), ...inner(allOf)]
  const choices = [...inner(oneOf), ...inner(anyOf)]
  if (always.length + choices.length === 1) return own

  const versions = new Map<string, Map<string, unknown>>()
  for (const [name, property] of [...always, ...choices].flatMap(propertiesOf))
    versions.set(name, (versions.get(name) ?? new Map()).set(JSON.stringify(property), property))
  const properties = Array.from(versions, ([name, each]) => [
    name,
    each.size === 1 ? [...each.values()][0] : { anyOf: [...each.values()] },
  ])
  const inEveryChoice = choices
    .flatMap(requiredBy)
    .filter((name) => choices.every((each) => requiredBy(each).includes(name)))
  const sets = choices.map(
    (each) =>
      `(${[...new Set([...requiredBy(each), ...propertiesOf(each).map(([name]) => name)])].join(', ')})`,
  )
  return {
    ...own,
    ...(sets.length > 1 && {
      description:
        `${own.description ?? ''} Give one of these sets of arguments: ${sets.join(' or ')}.`.trim(),
    }),
    properties: Object.fromEntries(properties),
    required: [...always.flatMap(requiredBy), ...inEveryChoice],
  }
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']
const HOLDS_SCHEMA =
  /^(items|additionalProperties|unevaluated(Items|Properties)|contains|propertyNames|not|if|then|else)$/
const HOLDS_LIST = /^(allOf|anyOf|oneOf|prefixItems)$/
const HOLDS_MAP = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/
const HOLDS_NUMBER = /^(multipleOf|(exclusiveM|m)(in|ax)imum|(min|max)(Length|Items|Properties|Contains))$/
const HOLDS_TEXT = /^(title|description|pattern|format|\$ref)$/

/** Renames properties, and drops what JSON Schema 2020-12 does not allow, such as `required: true`. */
function sanitize(schema: unknown, rename: (name: string) => string): unknown {
  if (!isSchema(schema)) return typeof schema === 'boolean' ? schema : {}
  function sanitizeKeyword(key: string, value: unknown): unknown {
    if (HOLDS_SCHEMA.test(key)) return sanitize(value, rename)
    if (HOLDS_LIST.test(key))
      return Array.isArray(value) && value.length > 0
        ? value.map((each) => sanitize(each, rename))
        : undefined
    if (HOLDS_MAP.test(key)) {
      const entries = Object.entries(isSchema(value) ? value : {})
      return Object.fromEntries(
        entries.map(([name, each]) => [key === 'properties' ? rename(name) : name, sanitize(each, rename)]),
      )
    }
    if (HOLDS_NUMBER.test(key)) return typeof value === 'number' ? value : undefined
    if (HOLDS_TEXT.test(key)) return typeof value === 'string' ? value : undefined
    if (key === 'required')
      return Array.isArray(value) ? [...new Set(value.map(String))].map(rename) : undefined
    if (key === 'enum' || key === 'examples') return Array.isArray(value) ? value : undefined
    if (key === 'type')
      return [value].flat().every((type) => TYPES.includes(String(type))) ? value : undefined
    return key === '$schema' ? undefined : value
  }
  const entries = Object.entries(schema).map(([key, value]) => [key, sanitizeKeyword(key, value)])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

/** The schema for the model, and the way from its arguments back to the server's. */
export function adaptSchema(original: Schema) {
  const text = JSON.stringify(original)
  const originals = new Map<string, string>()
  function rename(name: string): string {
    if (/^[\w.-]{1,64}$/.test(name)) return name
    const plain = name.replace(/[^\w.-]/g, '_').slice(0, 55)
    const isTaken = !plain || text.includes(`"${plain}"`) || (originals.get(plain) ?? name) !== name
    const safe = isTaken ? `${plain}_${hashBytes(name).slice(0, 8)}` : plain
    originals.set(safe, name)
    return safe
  }
  function restore(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(restore)
    if (!isSchema(value)) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [originals.get(key) ?? key, restore(each)]),
    )
  }
  const schema: Schema = {
    properties: {},
    ...(sanitize(flatten(original), rename) as Schema),
    type: 'object',
  }
  return { schema, restore: (input: Schema) => restore(input) as Schema }
}
