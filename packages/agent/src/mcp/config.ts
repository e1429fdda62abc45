import { readFileSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { parseEnv } from 'node:util'
import {
  AnabranchError,
  type Environment,
  MCP_FILE,
  MCP_VARIABLE,
  type Notice,
  systemCode,
} from '@anabranch/core'
import { decodeText, hashBytes } from '@anabranch/trees'
import { type ParseError, parse } from 'jsonc-parser'
import * as z from 'zod'
import { parseEntry, type Server } from './entry.ts'
import { slugOf } from './names.ts'

const MAX_FILE_BYTES = 1_000_000

const entriesSchema = z.record(z.string(), z.unknown())

/** VS Code says `servers`. */
const fileSchema = z.object({ mcpServers: entriesSchema.optional(), servers: entriesSchema.optional() })

export interface Config {
  /** Of what the file means, so that a change of layout needs no new approval. */
  digest: string
  servers: Server[]
  /** Entries and keys that have no effect. */
  notices: Notice[]
}

const invalid = (why: string) =>
  new AnabranchError('invalid-mcp-config', `${MCP_FILE} cannot be used: ${why}`, {
    hint: 'It should look like {"mcpServers": {"NAME": {"command": "…", "args": []}}}, or have a "url" in place of the command.',
  })

async function readJson(path: string): Promise<unknown> {
  try {
    const file = await stat(path)
    if (!file.isFile() || file.size > MAX_FILE_BYTES) throw new Error('it is not a file of at most 1 MB.')
    const text = decodeText(await readFile(path))
    if (text === null) throw new Error('it is not text.')
    if (text.trim() === '') return undefined
    // Editors such as VS Code allow comments and a last comma.
    const errors: ParseError[] = []
    const json: unknown = parse(text, errors, { allowTrailingComma: true })
    if (!errors[0]) return json
    throw new Error(`it is not valid JSON, at line ${text.slice(0, errors[0].offset).split('\n').length}.`)
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined
    throw invalid((error as Error).message)
  }
}

/** Reads the user's folder, and never a branch's files, which an agent can write. Null where it names no server. */
export async function readConfig(project: string): Promise<Config | null> {
  const json = await readJson(join(project, MCP_FILE))
  if (json === undefined) return null
  const file = fileSchema.safeParse(json).data
  if (!file?.mcpServers && !file?.servers) throw invalid('it has no object "mcpServers".')
  const entries = Object.entries({ ...file.servers, ...file.mcpServers }).sort(([a], [b]) => (a < b ? -1 : 1))
  const servers: Server[] = []
  const faults: string[] = []
  const notices: Notice[] = []
  for (const [name, entry] of entries) {
    const parsed = parseEntry(name, entry)
    if (parsed === 'disabled') continue
    if ('fault' in parsed) faults.push(parsed.fault)
    else if (servers.some((other) => slugOf(other.name) === slugOf(name)))
      faults.push(`the name "${name}" is too much like another server's`)
    else {
      servers.push(parsed.server)
      const message = `Anabranch does not honour ${parsed.ignored.join(', ')} of the MCP server "${name}".`
      if (parsed.ignored.length > 0) notices.push({ code: 'mcp-key-ignored', message })
    }
  }
  if (servers.length === 0 && faults.length > 0) throw invalid(`${faults.join('; ')}.`)
  for (const fault of faults)
    notices.push({ code: 'invalid-mcp-config', message: `An entry of ${MCP_FILE} was left out: ${fault}.` })
  return servers.length > 0 ? { digest: hashBytes(JSON.stringify(servers)), servers, notices } : null
}

const PROVIDER_KEY = /^(ANTHROPIC|OPENAI)_(API_KEY|AUTH_TOKEN)$/

/** Fills in a server's variables, from the caller's or else from this process's. */
export function expand(server: Server, project: string, environment: Environment): Server {
  const own = { CLAUDE_PROJECT_DIR: project, workspaceFolder: project, userHome: environment.shell.HOME }
  const variables: NodeJS.ProcessEnv = { ...(environment.mcp ?? process.env), ...environment.shell, ...own }
  const keys = [environment.anthropic.apiKey, environment.openai.apiKey]
  const isKey = (name: string, value?: string) =>
    PROVIDER_KEY.test(name) || (value && keys.includes(value.trim()))
  const fill = (text: string) =>
    text.replace(MCP_VARIABLE, (_, name: string, fallback: string | undefined) => {
      const set = Object.hasOwn(variables, name) ? variables[name] : undefined
      if (isKey(name, set))
        throw new Error(`it asks for ${name}, and a model provider's key is never given to a server`)
      const value = set || (fallback ?? set)
      if (value === undefined) throw new Error(`it needs the variable ${name}, which is not set`)
      return value
    })
  const fillAll = (texts: Record<string, string>) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]))
  if (server.type !== 'stdio') return { ...server, url: fill(server.url), headers: fillAll(server.headers) }
  const inFile = server.envFile ? parseEnv(readFileSync(resolve(project, fill(server.envFile)), 'utf8')) : {}
  const given = Object.entries(inFile as Record<string, string>).filter(
    ([name, value]) => !isKey(name, value),
  )
  return {
    ...server,
    command: fill(server.command),
    args: server.args.map(fill),
    cwd: server.cwd && fill(server.cwd),
    env: { ...Object.fromEntries(given), ...fillAll(server.env) },
  }
}
