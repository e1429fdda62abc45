import type { handsOnRoutes } from '@anabranch/core/api'
import { addFiles, dropHunk } from '@anabranch/engine'
import { viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const handsOnHandlers: Handlers<typeof handsOnRoutes> = {
  'POST /execs': ({ execs, body }) => execs.start(body),
  'GET /execs/:exec': ({ execs, params, query, signal }) => execs.read(params.exec, query.after, signal),
  'POST /execs/:exec/stop': ({ execs, params }) => execs.stop(params.exec),
  'POST /execs/:exec/keep': async ({ kernel, execs, params, body }) =>
    viewStep(kernel, await execs.keep(params.exec, body.target)),
  'DELETE /execs/:exec': ({ execs, params }) => execs.forget(params.exec),
  'POST /branches/:branch/open': ({ editor, params }) => editor.openFolder(params.branch),
  'DELETE /branches/:branch/open': ({ editor, params }) => editor.closeFolder(params.branch),
  'POST /branches/:branch/files': async ({ kernel, params, body }) =>
    viewStep(kernel, await addFiles(kernel, params.branch, body)),
  'POST /branches/:branch/drop-hunk': async ({ kernel, params, body }) =>
    viewStep(kernel, await dropHunk(kernel, params.branch, body)),
}
