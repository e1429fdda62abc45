import { type Operation, type RunId, toAnabranchError } from '@anabranch/core'
import { client } from '../data/client.ts'
import { forkAfter } from '../state/composer-request.ts'
import { showError, showToast } from '../ui/toasts.ts'

/** Undoes or redoes one operation, by default the run's latest. */
export async function reverse(verb: 'undo' | 'redo', run: RunId, chosen?: Operation): Promise<void> {
  try {
    await client.call(`POST /${verb}`, { body: chosen ? { operation: chosen.id } : { run } })
  } catch (error) {
    const { code, message } = toAnabranchError(error)
    if (code === `nothing-to-${verb}`) return showToast(message)
    if (code !== 'moved-since' || verb === 'redo') return showError(error)
    const before = (chosen ?? (await client.call('GET /operations', { query: { run } })).undo[0])?.before
    showToast(message, {
      hint: 'Other operations can still be undone from History, in the footer.',
      failed: true,
      action: before
        ? { label: 'Fork from before it', run: () => forkAfter(before, { reveal: true }) }
        : undefined,
    })
  }
}
