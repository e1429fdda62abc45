// For an agent that works by itself, in the user's terminal. The kernel hears of its steps, and cannot steer it.

import { once } from 'node:events'
import type { StepDraft } from '@anabranch/conversation'
import {
  type BranchId,
  type BranchRecord,
  type Hash,
  newBranchId,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Driver } from '../kernel/driver.ts'
import type { Kernel } from '../kernel/kernel.ts'
import { appendStep, writeStep } from '../steps/append.ts'
import { enqueue } from './control.ts'
import { IMPORTED_BRANCH } from './import.ts'

export interface ListenedBranch extends Pick<BranchRecord, 'origin' | 'label' | 'instruction' | 'settings'> {
  /** A fork goes on after `from`. A branch with no history has that step as its base. */
  from: StepRecord | null
  isFork: boolean
}

/** Adds a branch with its first step, and starts nothing. */
export function addListenedBranch(
  kernel: Kernel,
  run: RunRecord,
  { from, isFork, ...fields }: ListenedBranch,
  first: StepDraft,
): StepRecord {
  const { store, writer } = kernel
  return store.transaction(() => {
    const parent = (from && store.branches.find(from.branch)?.id) ?? null
    const branch = {
      ...IMPORTED_BRANCH,
      ...fields,
      id: newBranchId(),
      run: run.id,
      number: writer.takeNumber(run.id, parent),
      parent,
      status: 'stopped',
      result: null,
      createdAt: Date.now(),
    } as const
    if (from && isFork) {
      writer.addBranch({ ...branch, head: from.id, forkedFrom: from.id })
      return appendStep(kernel, branch.id, first)
    }
    const step = writeStep(
      kernel,
      branch,
      { parent: null, base: from?.id ?? null, files: from ?? run.start },
      first,
    )
    writer.addBranch({ ...branch, head: step.id, forkedFrom: null })
    return step
  })
}

/** Appends a step that was made with these settings. Call it while listening, or while nothing moves the branch. */
export function appendListened(kernel: Kernel, id: BranchId, settings: Hash, draft: StepDraft): StepRecord {
  return kernel.store.transaction(() => {
    if (kernel.store.branches.get(id).settings !== settings) kernel.writer.amend(id, { settings })
    return appendStep(kernel, id, draft)
  })
}

export interface Listening {
  /** False once the turn has ended, or the branch was stopped. */
  isOpen(): boolean
  /** `turn-ended`: the head is a final step, which the kernel now judges. */
  end(how: 'turn-ended' | 'stopped'): void
}

/** Has an idle branch run, for one turn, under a driver that only waits. Merges and messages wait for the turn's end. */
export function listen(kernel: Kernel, id: BranchId): Listening {
  const { listeners, scheduler } = kernel
  const ended = new AbortController()
  const leave = () => listeners.get(id) === listener && listeners.delete(id)
  const listener: Pick<Driver, 'run'> = {
    async run(_branch, signal) {
      const either = AbortSignal.any([signal, ended.signal])
      if (!either.aborted) await once(either, 'abort')
      leave()
      signal.throwIfAborted()
      return { type: 'turn-ended' }
    },
  }
  enqueue(kernel, id)
  listeners.set(id, listener)
  // A loop that is stopped before it starts never calls its driver.
  void scheduler.settled(id).then(leave)
  const isOpen = () => listeners.get(id) === listener && !ended.signal.aborted
  return {
    isOpen,
    end(how) {
      if (isOpen() && how === 'stopped') void scheduler.stop(id)
      ended.abort()
    },
  }
}
