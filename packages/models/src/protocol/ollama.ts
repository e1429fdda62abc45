import * as z from 'zod'
import type { Connection } from './connection.ts'
import { clientOptionsOf } from './transport.ts'

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int() })) })

/** The window that Ollama gave a model when it loaded it. Undefined for its cloud models and in old versions. */
export async function loadedWindow(connection: Connection, model: string): Promise<number | undefined> {
  const { fetch } = clientOptionsOf(connection)
  const { baseUrl, apiKey } = connection
  const headers = { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...connection.headers }
  const body = await fetch(`${baseUrl.replace(/\/v1$/, '')}/api/ps`, {
    headers,
    signal: AbortSignal.timeout(5000),
  })
    .then((response) => response.json())
    .catch(() => undefined)
  const loaded = loadedSchema.safeParse(body).data?.models
  return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length
}
