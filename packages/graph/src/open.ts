import { setMaxListeners } from 'node:events'
import { createCommands, type Resolver } from '@anabranch/commands'
import { createHistory } from '@anabranch/conversation'
import type { Environment } from '@anabranch/core'
import type { Store } from '@anabranch/store'
import type { Workspace } from '@anabranch/workspace'
import pLimit from 'p-limit'
import { finishDeletions } from './branches/delete.ts'
import { takeBackImports } from './branches/import.ts'
import type { Driver } from './kernel/driver.ts'
import { createEvents } from './kernel/events.ts'
import { environmentOf, type Kernel } from './kernel/kernel.ts'
import { createScheduler } from './kernel/scheduler.ts'
import { createWriter } from './kernel/writer.ts'
import { ask } from './loop/handle.ts'
import { workBranch } from './loop/work.ts'
import { partsOf } from './parts.ts'
import { optionsOf } from './record/branch-info.ts'
import { viewEvents } from './record/event-views.ts'
import { runOf } from './record/resolve.ts'

export interface KernelOptions {
  /** The caller closes both, after the kernel. */
  store: Store
  workspace: Workspace
  driver: Driver
  environment: Environment
  /** Looks up allowed hosts. By default, the system's. */
  resolver?: Resolver
}

export async function openKernel({ store, workspace, driver, environment, resolver }: KernelOptions) {
  const closing = new AbortController()
  setMaxListeners(0, closing.signal)
  const history = createHistory(store)
  const kernel: Kernel = {
    store,
    workspace,
    driver,
    environment,
    history,
    commands: createCommands({
      workspace,
      resolver,
      objects: store.objects,
      rulesOf(owner) {
        const run = runOf(kernel, owner.run)
        const environment = environmentOf(kernel, owner)
        return { run, options: optionsOf(kernel, owner, run), environment }
      },
      reload: (owner) => (owner.id && store.branches.find(owner.id)) || owner,
      onRefusal: (run) => closing.signal.aborted || store.events.changed('hosts', run),
    }),
    writer: createWriter(store),
    scheduler: createScheduler((branch, context) => workBranch(kernel, branch, context)),
    events: createEvents(store.events, (events) => viewEvents(kernel, events)),
    ask: (...request) => ask(kernel, ...request),
    undoHandlers: new Map(),
    listeners: new Map(),
    environments: new Map(),
    grants: new Map(),
    resumedFromStop: new Set(),
    undoInTurn: pLimit(1),
    closing: closing.signal,
  }
  // Their keys died with the last process, so they wait for a caller to resume them.
  store.transaction(() => {
    for (const { id } of store.branches.active()) kernel.writer.transition(id, 'interrupt')
  })
  await takeBackImports(kernel)
  await finishDeletions(kernel)
  return {
    ...partsOf(kernel),
    /** Interrupts the branches that work, and waits until they have stopped. */
    async close() {
      closing.abort()
      await kernel.scheduler.close()
      await kernel.commands.close()
      kernel.events.close()
    },
  }
}
