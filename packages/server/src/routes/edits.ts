import type { editRoutes } from '@anabranch/core/api'
import { addFiles, dropHunk } from '@anabranch/engine'
import { viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const editHandlers: Handlers<typeof editRoutes> = {
  'POST /branches/:branch/open': ({ editor, params }) => editor.openFolder(params.branch),
  'DELETE /branches/:branch/open': ({ editor, params }) => editor.closeFolder(params.branch),
  'POST /branches/:branch/files': async ({ kernel, params, body }) =>
    viewStep(kernel, await addFiles(kernel, params.branch, body)),
  'POST /branches/:branch/drop-hunk': async ({ kernel, params, body }) =>
    viewStep(kernel, await dropHunk(kernel, params.branch, body)),
}
