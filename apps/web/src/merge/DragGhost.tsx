import type { Branch } from '@anabranch/core'

/** The card under the pointer during a drag. `target` is the hovered lane's branch. */
export function DragGhost(_props: { sources: readonly Branch[]; target: Branch | null }) {
  return null
}
