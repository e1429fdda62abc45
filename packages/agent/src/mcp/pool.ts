import type { BranchId } from '@anabranch/core'
import type { McpConnection } from './connection.ts'

/** How long a server is kept for a branch that makes no call, such as one that waits for an approval. */
const IDLE_MS = 15 * 60_000

/** Each branch has its own connection, so that it shares neither a server's state nor its failure. */
interface ConnectionKey {
  readonly branch: BranchId
  readonly project: string
  readonly server: string
}

interface PoolEntry extends ConnectionKey {
  readonly connection: McpConnection
  idle?: NodeJS.Timeout
}

export function createConnectionPool() {
  const pool = new Set<PoolEntry>()

  async function close(which: (entry: PoolEntry) => boolean = () => true) {
    const closing = [...pool].filter(which).map((entry) => {
      pool.delete(entry)
      clearTimeout(entry.idle)
      return entry.connection.close()
    })
    await Promise.all(closing)
  }

  async function use<T>(
    key: ConnectionKey,
    open: () => Promise<McpConnection>,
    work: (connection: McpConnection) => Promise<T>,
  ) {
    const isOwn = ({ branch, server }: ConnectionKey) => branch === key.branch && server === key.server
    await close((entry) => isOwn(entry) && !entry.connection.isOpen())
    const entry: PoolEntry = [...pool].find(isOwn) ?? { ...key, connection: await open() }
    pool.add(entry)
    clearTimeout(entry.idle)
    try {
      return await work(entry.connection)
    } finally {
      entry.idle = setTimeout(() => close((other) => other === entry), IDLE_MS).unref()
    }
  }

  return { use, close }
}
