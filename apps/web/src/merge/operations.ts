import { type Operation, type RunId, toAnabranchError } from '@anabranch/core'
import { forkAfter } from '../composer/focus.ts'
import { client } from '../data/client.ts'
import { showError, showToast } from '../ui/toasts.ts'

function offerFork({ before }: Operation, message: string): boolean {
  if (!before) return false
  const run = () => forkAfter(before, { reveal: true })
  showToast(message, { failed: true, action: { label: 'Fork from before it', run } })
  return true
}

/** Undoes or redoes one operation, by default the run's latest. */
export async function turnOver(verb: 'undo' | 'redo', run: RunId, shown?: Operation): Promise<void> {
  try {
    await client.call(`POST /${verb}`, { body: shown ? { operation: shown.id } : { run } })
  } catch (error) {
    const { code, message } = toAnabranchError(error)
    if (code === `nothing-to-${verb}`) return showToast(message)
    if (code !== 'moved-since' || verb === 'redo') return showError(error)
    const operation = shown ?? (await client.call('GET /operations', { query: { run } })).undo[0]
    if (!operation || !offerFork(operation, message)) showError(error)
  }
}
