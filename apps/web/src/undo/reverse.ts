import { type Operation, type RunId, toAnabranchError } from '@anabranch/core'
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

let turn = Promise.resolve()

/**
 * The same for the run's latest operation, which the user may not have in mind: so an apply asks first.
 * Presses take turns, so that each finds the next one.
 */
export function reverseLatest(verb: 'undo' | 'redo', run: RunId): void {
  turn = turn.then(() => reverseNext(verb, run)).catch(showError)
}
