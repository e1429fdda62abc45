import { AnabranchError } from '@anabranch/core'
import type { ValidateFunction } from 'ajv'
import { LRUCache } from 'lru-cache'

type Schema = Readonly<Record<string, unknown>>

const compiled = new LRUCache<string, ValidateFunction>({ max: 100 })

/** Throws `invalid-schema` if it is not a JSON Schema. */
export async function compileSchema(schema: Schema): Promise<ValidateFunction> {
  const key = JSON.stringify(schema)
  const known = compiled.get(key)
  if (known) return known
  // Loaded on demand: most runs have no schema, and every command may have to start a server.
  const isDraft7 = String(schema.$schema).includes('draft-07')
  const Validator = isDraft7 ? (await import('ajv')).Ajv : (await import('ajv/dist/2020.js')).Ajv2020
  try {
    const validate = new Validator({ allErrors: true, strict: false, validateFormats: false }).compile({
      ...schema,
      $async: false,
    })
    compiled.set(key, validate)
    return validate
  } catch (cause) {
    throw new AnabranchError(
      'invalid-schema',
      `The output schema is not valid: ${(cause as Error).message}`,
      {
        hint: 'Give a JSON Schema (draft 2020-12 or 7) or, in a script, a zod schema.',
        cause,
      },
    )
  }
}

export async function outputProblem(schema: Schema, output: unknown): Promise<AnabranchError | undefined> {
  const validate = await compileSchema(schema)
  if (output !== undefined && validate(output)) return undefined
  const faults = (validate.errors ?? [])
    .slice(0, 10)
    .map((fault) => `output${fault.instancePath} ${fault.message}`)
  const message =
    output === undefined
      ? 'The task needs structured output.'
      : `The output fails its schema: ${faults.join('; ')}.`
  return new AnabranchError('invalid-output', message, {
    hint: 'Call finish with an `output` that fits the schema.',
  })
}
