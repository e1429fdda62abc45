import { AnabranchError, formatBytes, type RouteSpec } from '@anabranch/core'
import type * as z from 'zod'

const MAX_JSON_BYTES = 64_000_000
const MAX_JSON_DEPTH = 100

const HINT = 'GET /api/openapi.json describes what each route takes.'

export function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || what}: ${message}`)
  throw new AnabranchError('invalid-request', faults.join('; ').slice(0, 1000), { hint: HINT })
}

export async function readBody(request: Request, spec: RouteSpec): Promise<unknown> {
  if (spec.body === undefined) return undefined
  if (spec.body === 'bytes') return request.body ?? new Blob([]).stream()
  return checked(spec.body, parseJson(await readText(request)), 'body')
}

async function readText(request: Request): Promise<string> {
  const tooLarge = () =>
    new AnabranchError('request-too-large', `The request is larger than ${formatBytes(MAX_JSON_BYTES)}.`, {
      hint: 'Send less at a time.',
      kind: 'too-large',
    })
  if (Number(request.headers.get('content-length')) > MAX_JSON_BYTES) throw tooLarge()
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of request.body ?? []) {
    size += chunk.length
    if (size > MAX_JSON_BYTES) throw tooLarge()
    chunks.push(chunk)
  }
  return new TextDecoder().decode(Buffer.concat(chunks))
}

function parseJson(text: string): unknown {
  let value: unknown
  try {
    value = text.trim() === '' ? {} : JSON.parse(text)
  } catch (cause) {
    throw new AnabranchError('invalid-json', `The body is not JSON: ${(cause as Error).message}`, {
      hint: HINT,
      cause,
    })
  }
  let level = [value]
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_JSON_DEPTH) {
      throw new AnabranchError('invalid-json', `The body is nested more than ${MAX_JSON_DEPTH} deep.`, {
        hint: 'Flatten it.',
      })
    }
    level = level.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : []))
  }
  return value
}
