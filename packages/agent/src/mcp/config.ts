import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { AnabranchError, type Environment, MCP_FILE, MCP_VARIABLE, systemCode } from '@anabranch/core'
import * as z from 'zod'
import { digestOf, slugOf } from './names.ts'

const MAX_FILE_BYTES = 1_000_000

const textsSchema = z.record(z.string(), z.string()).default({})
const waitSchema = z.int().min(1).max(3_600_000)
const waitsShape = { timeout: waitSchema.default(120_000), startupTimeout: waitSchema.default(30_000) }

const serverSchema = z.preprocess(
  (entry) =>
    typeof entry === 'object' && entry !== null
      ? { type: 'url' in entry ? 'http' : 'stdio', ...entry }
      : entry,
  z.discriminatedUnion('type', [
    z.object({
      type: z.literal('stdio'),
      command: z.string().min(1),
      args: z.array(z.string()).default([]),
      env: textsSchema,
      ...waitsShape,
    }),
    z.object({
      type: z.enum(['http', 'streamable-http', 'sse']),
      url: z.string().min(1),
      headers: textsSchema,
      ...waitsShape,
    }),
  ]),
)

const fileSchema = z.object({ mcpServers: z.record(z.string(), serverSchema) })

export type Server = z.infer<typeof serverSchema> & { name: string }

export interface Config {
  /** Of what the file means, so that a change of layout needs no new approval. */
  digest: string
  servers: Server[]
}

const invalid = (why: string) =>
  new AnabranchError('invalid-mcp-config', `${MCP_FILE} cannot be used: ${why}`, {
    hint: 'It should look like {"mcpServers": {"NAME": {"command": "…", "args": []}}}, or have a "url" in place of the command.',
  })

async function readJson(path: string): Promise<unknown> {
  try {
    const file = await stat(path)
    if (!file.isFile() || file.size > MAX_FILE_BYTES) throw new Error('it is not a file of at most 1 MB.')
    const text = (await readFile(path, 'utf8')).trim()
    return text === '' ? undefined : JSON.parse(text)
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined
    // The parser's own message quotes the file, which may hold a secret.
    const notJson = 'it is not valid JSON, which allows no comments and no comma after a last item.'
    throw invalid(error instanceof SyntaxError ? notJson : (error as Error).message)
  }
}

/** Reads the user's folder, and never a branch's files, which an agent can write. Null where it names no server. */
export async function readConfig(project: string): Promise<Config | null> {
  const json = await readJson(join(project, MCP_FILE))
  if (json === undefined) return null
  const file = fileSchema.safeParse(json)
  if (!file.success)
    throw invalid(
      `${file.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')}.`,
    )
  const servers = Object.entries(file.data.mcpServers)
    .map(([name, server]) => ({ name, ...server }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
  const slugs = servers.map(({ name }) => slugOf(name))
  const twin = servers.find(({ name }, index) => slugs.indexOf(slugOf(name)) !== index)
  if (twin) throw invalid(`the name "${twin.name}" is too much like another server's.`)
  return servers.length > 0 ? { digest: digestOf(JSON.stringify(servers)), servers } : null
}

const PROVIDER_KEY = /^(ANTHROPIC|OPENAI)_(API_KEY|AUTH_TOKEN)$/

/** Fills in a server's variables, from the caller's or else from this process's. */
export function expand(server: Server, environment: Environment): Server {
  const variables = { ...(environment.mcp ?? process.env), ...environment.shell }
  const keys = [environment.anthropic.apiKey, environment.openai.apiKey]
  const fill = (text: string) =>
    text.replace(MCP_VARIABLE, (_, name: string, fallback: string | undefined) => {
      const set = Object.hasOwn(variables, name) ? variables[name] : undefined
      if (PROVIDER_KEY.test(name) || (set && keys.includes(set.trim())))
        throw new Error(`it asks for ${name}, and a model provider's key is never given to a server`)
      const value = set || (fallback ?? set)
      if (value === undefined) throw new Error(`it needs the variable ${name}, which is not set`)
      return value
    })
  const fillAll = (texts: Record<string, string>) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]))
  return server.type === 'stdio'
    ? { ...server, command: fill(server.command), args: server.args.map(fill), env: fillAll(server.env) }
    : { ...server, url: fill(server.url), headers: fillAll(server.headers) }
}
