import { AnabranchError } from '@anabranch/core'
import * as z from 'zod/v4/core'
import type { Schema } from './api.ts'
import { copyJson } from './params.ts'

export interface OutputSchema {
  json: Record<string, unknown>
  /** Applies what JSON Schema cannot say, such as zod's refinements, defaults and transforms. */
  parse(output: unknown): Promise<unknown>
}

const invalid = (why: string, cause?: unknown) =>
  new AnabranchError('invalid-schema', `The output schema is not valid: ${why}`, {
    hint: 'Give a zod 4 schema that JSON can express, or a JSON Schema object.',
    cause,
  })

export function outputSchemaOf(schema: Schema): OutputSchema {
  if (typeof schema !== 'object' || schema === null || Array.isArray(schema))
    throw invalid('it is not an object.')
  try {
    if (!('_zod' in schema))
      return {
        json: copyJson({ ...plainOnly(schema) }, 'schema') as OutputSchema['json'],
        parse: async (output) => output,
      }
    const zod = schema as z.$ZodType
    return {
      json: { ...z.toJSONSchema(zod, { io: 'input' }) },
      async parse(output) {
        const parsed = await z.safeParseAsync(zod, output)
        if (parsed.success) return parsed.data
        throw new AnabranchError(
          'invalid-output',
          `The output fails its schema:\n${z.prettifyError(parsed.error)}`,
          {
            hint: 'The model sees only what JSON Schema can say. Put the rule in the prompt too, and retry.',
          },
        )
      },
    }
  } catch (cause) {
    throw invalid((cause as Error).message, cause)
  }
}

function plainOnly(schema: object): object {
  if ('_def' in schema) throw new Error('it is from zod 3.')
  return schema
}
