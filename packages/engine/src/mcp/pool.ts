import type { BranchId } from '@anabranch/core'
import { type Engine, perEngine } from '../engine.ts'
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

const pools = perEngine(() => new Set<Held>())

export async function withConnection<T>(
  engine: Engine,
  holder: Holder,
  open: () => Promise<Connection>,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const isOwn = ({ branch, server }: Holder) => branch === holder.branch && server === holder.server
  await closeConnections(engine, (held) => isOwn(held) && !held.connection.isOpen())
  const held: Held = [...pools(engine)].find(isOwn) ?? { ...holder, connection: await open() }
  pools(engine).add(held)
  clearTimeout(held.idle)
  try {
    return await work(held.connection)
  } finally {
    held.idle = setTimeout(() => closeConnections(engine, (other) => other === held), IDLE_MS).unref()
  }
}

export async function closeConnections(engine: Engine, which: (held: Held) => boolean = () => true) {
  const closing = [...pools(engine)].filter(which).map((held) => {
    pools(engine).delete(held)
    clearTimeout(held.idle)
    return held.connection.close()
  })
  await Promise.all(closing)
}
