import * as z from 'zod'

const errorSchema = z.looseObject({
  message: z.unknown().optional(),
  detail: z.unknown().optional(),
  error: z.unknown().optional(),
  /** OpenRouter's own message is only "Provider returned error". */
  metadata: z.object({ raw: z.string() }).optional().catch(undefined),
})

/** The `error` object that both SDKs expect, from `{error}`, `[{error}]`, `{message}`, `{detail}` or plain text. */
export function readErrorBody(text: string): { message: string } {
  try {
    return errorIn(JSON.parse(text))
  } catch {
    return { message: text.trim() || 'It gave no reason.' }
  }
}

export function errorIn(body: unknown): { message: string } {
  const { data } = errorSchema.safeParse(Array.isArray(body) ? body[0] : body)
  if (!data) return { message: wordsOf(body) }
  if (data.error && (typeof data.error === 'object' || !data.message)) return errorIn(data.error)
  const message = wordsOf(data.message ?? data.detail ?? body)
  const upstream = data.metadata && readErrorBody(data.metadata.raw).message
  return { ...data, message: upstream ? `${message}: ${upstream}` : message }
}

/** Servers that are built on Pydantic echo the `input` that they refuse, which may be a whole conversation. */
const wordsOf = (value: unknown): string =>
  typeof value === 'string'
    ? value
    : JSON.stringify(value, (key, item) => (key === 'input' ? undefined : item))
