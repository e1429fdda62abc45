import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AnabranchError, systemCode } from '@anabranch/core'
import * as z from 'zod'
import type { Connection, Protocol } from './protocol/connection.ts'

const FILE = 'connections.json'

const entrySchema = z
  .object({
    baseUrl: z.string(),
    apiKey: z.string().nullable(),
    headers: z.record(z.string(), z.string()).optional(),
  })
  .optional()
const fileSchema = z.object({ anthropic: entrySchema, openai: entrySchema })

/** Each protocol's saved address with its key and headers. They are kept out of the store, which people back up and share. */
export class SavedConnections {
  readonly #home: string
  #entries: z.infer<typeof fileSchema> | undefined

  constructor(home: string) {
    this.#home = home
  }

  get(protocol: Protocol): Connection | null {
    const entry = this.#read()[protocol]
    return entry ? { protocol, ...entry } : null
  }

  set(protocol: Protocol, connection: Connection | null): void {
    const entry = connection
      ? { baseUrl: connection.baseUrl, apiKey: connection.apiKey, headers: connection.headers }
      : undefined
    const entries = { ...this.#read(), [protocol]: entry }
    const draft = join(this.#home, `${FILE}.new`)
    mkdirSync(this.#home, { recursive: true, mode: 0o700 })
    // The mode applies only to a file that is created.
    rmSync(draft, { force: true })
    writeFileSync(draft, `${JSON.stringify(entries, null, 2)}\n`, { mode: 0o600, flag: 'wx', flush: true })
    renameSync(draft, join(this.#home, FILE))
    this.#entries = entries
  }

  #read() {
    const path = join(this.#home, FILE)
    try {
      this.#entries ??= fileSchema.parse(JSON.parse(readFileSync(path, 'utf8').trim() || '{}'))
    } catch (error) {
      // The parser's own message would quote the file, keys and all.
      if (systemCode(error) !== 'ENOENT') {
        throw new AnabranchError('damaged-connections', `${path} cannot be read.`, {
          hint: 'Delete the file, and save your key again under Settings.',
          kind: 'conflict',
        })
      }
      this.#entries = {}
    }
    return this.#entries
  }
}
