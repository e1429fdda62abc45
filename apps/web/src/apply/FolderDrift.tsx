import type { Run } from '@anabranch/core'

/** In the footer: says when the folder has changed since the run saw it. */
export function FolderDrift(_props: { run: Run }) {
  return null
}
