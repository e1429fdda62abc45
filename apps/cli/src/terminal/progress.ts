import type { ServerEvent } from '@anabranch/core'

/** Names this process's `progress` events. */
export const OWN_TASK = `command-${process.pid}`

let isShown = false

/** Keeps one line of a terminal up to date with this process's own work. */
export function showProgress(event: ServerEvent) {
  if (event.type !== 'progress' || event.task !== OWN_TASK || !process.stderr.isTTY) return
  const { label, done, total } = event
  isShown = true
  process.stderr.write(`\r${label}: ${done}${total === null ? '' : ` of ${total}`}`)
}

export function clearProgress() {
  if (isShown) process.stderr.write('\r\x1b[K')
  isShown = false
}
