import { setMaxListeners } from 'node:events'
import type { Environment } from '@anabranch/core'
import { openStore } from '@anabranch/store'
import { openWorkspace, type Scope } from '@anabranch/workspace'
import { startApply } from './apply/index.ts'
import type { Engine } from './engine.ts'
import { watchOpenedFolders } from './hands-on/index.ts'
import { createLive } from './live/live.ts'
import { driveBranch } from './loop/drive.ts'
import { createLoops } from './loop/loops.ts'
import { closeConnections } from './mcp/pool.ts'
import { createModelDesk, type ModelDeskOptions } from './model/index.ts'
import { startOrganize } from './organize/index.ts'
import { createHistory } from './record/history.ts'
import { toolbox } from './tools/registry.ts'
import { startTransfer } from './transfer/index.ts'
import { reclaimSpace } from './upkeep/index.ts'
import { viewEvents } from './views/events.ts'

export interface EngineOptions {
  home: string
  environment: Environment
  /** By default, the best that works here. */
  runner?: 'overlay' | 'directory'
  models?: ModelDeskOptions
}

export type OpenEngine = Engine & {
  /** Interrupts what runs, and waits until it has come to rest. */
  close(): Promise<void>
}

/** The caller must own the data folder. */
export async function openEngine({ home, environment, runner, models }: EngineOptions): Promise<OpenEngine> {
  const store = openStore(home)
  const onDiskFull = ({ branch }: Scope) => void reclaimSpace(engine, branch)
  const workspace = await openWorkspace({ home, objects: store.objects, runner, onDiskFull }).catch(
    (error: unknown) => {
      store.close()
      throw error
    },
  )
  const closing = new AbortController()
  setMaxListeners(0, closing.signal)
  let closed: Promise<void> | undefined

  async function close() {
    closing.abort()
    await engine.loops.close()
    await closeConnections(engine)
    await workspace.close()
    engine.live.close()
    store.close()
  }

  const engine: OpenEngine = {
    home,
    store,
    workspace,
    environment,
    tools: toolbox,
    environments: new Map(),
    closing: closing.signal,
    history: createHistory(store),
    live: createLive(store.events, (events) => viewEvents(engine, events)),
    loops: createLoops((branch, turn) => driveBranch(engine, branch, turn)),
    models: createModelDesk(home, store, models),
    close: () => (closed ??= close()),
  }

  // Their keys died with the last process, so they wait for a caller to resume them.
  store.transaction(() => {
    for (const branch of store.branches.active()) store.branches.update(branch.id, { status: 'interrupted' })
  })
  await startTransfer(engine)
  await startApply(engine)
  await startOrganize(engine)
  await watchOpenedFolders(engine)
  return engine
}
