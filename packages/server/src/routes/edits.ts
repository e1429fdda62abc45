import type { editRoutes } from '@anabranch/core/api'
import { viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const editHandlers: Handlers<typeof editRoutes> = {
  'POST /branches/:branch/open': ({ editor, params }) => editor.openFolder(params.branch),
  'DELETE /branches/:branch/open': ({ editor, params }) => editor.closeFolder(params.branch),
  'POST /branches/:branch/files': async ({ records, edits, params, body }) =>
    viewStep(records, await edits.addFiles(params.branch, body)),
  'POST /branches/:branch/drop-hunk': async ({ records, edits, params, body }) =>
    viewStep(records, await edits.dropHunk(params.branch, body)),
}
