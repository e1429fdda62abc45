import type { Run } from '@anabranch/core'

/** In the header: an icon button with the ways to export a run. */
export function ExportMenu(_props: { run: Run }) {
  return null
}
