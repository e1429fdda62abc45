import { AnabranchError } from '@anabranch/core'
import * as z from 'zod'
import type { Tool } from './tool.ts'

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null

/** The paths of the keys that parsing dropped, at any depth. */
function droppedKeys(given: unknown, parsed: unknown, prefix = ''): string[] {
  if (given === parsed || !isObject(given) || !isObject(parsed)) return []
  return Object.keys(given).flatMap((key) =>
    Object.hasOwn(parsed, key) ? droppedKeys(given[key], parsed[key], `${prefix}${key}.`) : [prefix + key],
  )
}

/** An unknown argument is an error, since the model would take the result for an answer to what it asked. */
export function parseArguments<Input>(tool: Tool<Input>, given: unknown): Input {
  const { success, data, error } = tool.input.safeParse(given)
  if (!success) {
    const message = `The input does not fit ${tool.name}:\n${z.prettifyError(error)}\n`
    throw new AnabranchError('invalid-input', message, { hint: 'Correct it and call again.' })
  }
  const unknown = droppedKeys(given, data)
  if (unknown.length === 0) return data
  const known = tool.input instanceof z.ZodObject ? Object.keys(tool.input.shape) : []
  throw new AnabranchError(
    'invalid-input',
    `${tool.name} has no argument ${unknown.map((key) => `"${key}"`).join(' or ')}.`,
    {
      hint: `It was not run. Its arguments are: ${known.join(', ') || 'none'}.`,
    },
  )
}
