import { type Operation, type RunId, toAnabranchError } from '@anabranch/core'
import pLimit from 'p-limit'
import { create } from 'zustand'
import { client } from '../data/client.ts'
import { forkAfter } from '../state/composer-request.ts'
import { hintOf } from '../ui/hints.ts'
import { showError, showToast } from '../ui/toasts.ts'

/** The apply whose undo or redo waits for a yes. */
export const useApplyToReverse = create<Operation | null>(() => null)

export const toggleOperation = ({ id, undone }: Operation) =>
  client.call(undone ? 'POST /redo' : 'POST /undo', { body: { operation: id } })

/** Undoes or redoes one operation. */
export async function reverse(operation: Operation): Promise<void> {
  const { undone, before } = operation
  try {
    await toggleOperation(operation)
  } catch (thrown) {
    const error = toAnabranchError(thrown)
    if (error.code !== 'moved-since' || undone) return showError(error)
    showToast(error.message, {
      hint: hintOf(error),
      failed: true,
      action: before
        ? { label: 'Fork from before it', run: () => forkAfter(before, { reveal: true }) }
        : undefined,
    })
  }
}

async function reverseNext(verb: 'undo' | 'redo', run: RunId): Promise<void> {
  const { deleted, ...stacks } = await client.call('GET /operations', { query: { run } })
  const [latest] = stacks[verb]
  if (deleted && verb === 'undo') {
    const hint = latest && 'What was done before it can be undone from History, in the footer.'
    showToast(`Deleting “${deleted}” cannot be undone.`, { hint })
  } else if (latest?.kind === 'apply') useApplyToReverse.setState(latest, true)
  else if (latest) await reverse(latest)
  else showToast(`There is nothing to ${verb}.`)
}

const oneAtATime = pLimit(1)

/**
 * Undoes or redoes the run's latest operation. The user may not remember which that is, so an apply asks first.
 * Key presses are queued, so that each acts on the next operation.
 */
export function reverseLatest(verb: 'undo' | 'redo', run: RunId): void {
  oneAtATime(reverseNext, verb, run).catch(showError)
}
