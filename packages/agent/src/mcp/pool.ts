import type { BranchId } from '@anabranch/core'
import type { Connection } from './connection.ts'

/** How long a server is kept for a branch that makes no call, such as one that waits for an approval. */
const IDLE_MS = 15 * 60_000

/** Each branch has its own connection, so that it shares neither a server's state nor its failure. */
interface Holder {
  readonly branch: BranchId
  readonly project: string
  readonly server: string
}

interface Held extends Holder {
  readonly connection: Connection
  idle?: NodeJS.Timeout
}

export function createConnectionPool() {
  const pool = new Set<Held>()

  async function close(which: (held: Held) => boolean = () => true) {
    const closing = [...pool].filter(which).map((held) => {
      pool.delete(held)
      clearTimeout(held.idle)
      return held.connection.close()
    })
    await Promise.all(closing)
  }

  async function use<T>(
    holder: Holder,
    open: () => Promise<Connection>,
    work: (connection: Connection) => Promise<T>,
  ) {
    const isOwn = ({ branch, server }: Holder) => branch === holder.branch && server === holder.server
    await close((held) => isOwn(held) && !held.connection.isOpen())
    const held: Held = [...pool].find(isOwn) ?? { ...holder, connection: await open() }
    pool.add(held)
    clearTimeout(held.idle)
    try {
      return await work(held.connection)
    } finally {
      held.idle = setTimeout(() => close((other) => other === held), IDLE_MS).unref()
    }
  }

  return { use, close }
}
