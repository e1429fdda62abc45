import type { transferRoutes } from '@anabranch/core/api'
import type { Handlers } from './handlers.ts'

export const transferHandlers: Handlers<typeof transferRoutes> = {
  'POST /imports': ({ imports, body, signal }) => imports.importPaths(body, signal),
  'POST /imports/found': ({ imports, body, signal }) => imports.findLogs(body, signal),
  'POST /uploads': ({ imports, query, body }) => imports.receiveUpload(query.name, body),
  'POST /imports/uploaded': ({ imports, body, signal }) => imports.importUploads(body, signal),
  'POST /runs/:run/export': ({ exports, params, body, signal }) =>
    exports.exportRun(params.run, body, signal),
  'POST /branches/:branch/export': ({ exports, params, body, signal }) =>
    exports.exportBranch(params.branch, body, signal),
}
