import type { transferRoutes } from '@anabranch/core/api'
import { exportBranch, exportRun } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const transferHandlers: Handlers<typeof transferRoutes> = {
  'POST /imports': ({ imports, body, signal }) => imports.importPaths(body, signal),
  'POST /imports/found': ({ imports, body, signal }) => imports.findLogs(body, signal),
  'POST /uploads': ({ imports, query, body }) => imports.receiveUpload(query.name, body),
  'POST /imports/uploaded': ({ imports, body, signal }) => imports.importUploads(body, signal),
  'POST /runs/:run/export': ({ kernel, params, body, signal }) => exportRun(kernel, params.run, body, signal),
  'POST /branches/:branch/export': ({ kernel, params, body, signal }) =>
    exportBranch(kernel, params.branch, body, signal),
}
