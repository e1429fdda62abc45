import type { transferRoutes } from '@anabranch/core/api'
import {
  exportBranch,
  exportRun,
  findProjectLogs,
  importPaths,
  importUploads,
  receiveUpload,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const transferHandlers: Handlers<typeof transferRoutes> = {
  'POST /imports': ({ engine, body, signal }) => importPaths(engine, body, signal),
  'POST /imports/found': ({ engine, body, signal }) => findProjectLogs(engine, body, signal),
  'POST /uploads': ({ engine, query, body }) => receiveUpload(engine, query.name, body),
  'POST /imports/uploaded': ({ engine, body, signal }) => importUploads(engine, body, signal),
  'POST /runs/:run/export': ({ engine, params, body, signal }) => exportRun(engine, params.run, body, signal),
  'POST /branches/:branch/export': ({ engine, params, body, signal }) =>
    exportBranch(engine, params.branch, body, signal),
}
