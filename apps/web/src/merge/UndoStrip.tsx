import type { Run } from '@anabranch/core'

/** The left of the footer: the latest operation, and its undo. */
export function UndoStrip(_props: { run: Run }) {
  return null
}
