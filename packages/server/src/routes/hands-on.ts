import type { handsOnRoutes } from '@anabranch/core/api'
import {
  addFiles,
  closeFolder,
  forgetExec,
  keepExec,
  openFolder,
  readExec,
  startExec,
  stopExec,
  viewStep,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const handsOnHandlers: Handlers<typeof handsOnRoutes> = {
  'POST /execs': ({ engine, body }) => startExec(engine, body),
  'GET /execs/:exec': ({ engine, params, query, signal }) =>
    readExec(engine, params.exec, query.after, signal),
  'POST /execs/:exec/stop': async ({ engine, params }) => {
    await stopExec(engine, params.exec)
    return { ok: true }
  },
  'POST /execs/:exec/keep': async ({ engine, params, body }) =>
    viewStep(engine, await keepExec(engine, params.exec, body.target)),
  'DELETE /execs/:exec': async ({ engine, params }) => {
    await forgetExec(engine, params.exec)
    return { ok: true }
  },
  'POST /branches/:branch/open': ({ engine, params }) => openFolder(engine, params.branch),
  'DELETE /branches/:branch/open': ({ engine, params }) => closeFolder(engine, params.branch),
  'POST /branches/:branch/files': async ({ engine, params, body }) =>
    viewStep(engine, await addFiles(engine, params.branch, body)),
}
