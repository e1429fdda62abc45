import { resolveRun, viewGraph } from '@anabranch/graph'
import { tempFolder } from '@anabranch/testkit'
import { writeLogs } from '@anabranch/transcripts/fixtures'

export function importLogs(app, files, request = {}, signal = undefined) {
  const folder = tempFolder()
  writeLogs(folder, files)
  return app.engine.imports.importPaths({ paths: [folder], project: app.project, ...request }, signal)
}

export const graphOf = (app, run) => viewGraph(app.kernel, resolveRun(app.kernel, run))

export const bytesOf = async (download) =>
  Buffer.from(await new Response((await download).bytes).arrayBuffer())

export const archiveOf = (app, run) => bytesOf(app.engine.exports.exportRun(run, { format: 'archive' }))

export const importArchive = (app, bytes) => importLogs(app, { 'run.anabranch': bytes })

/** What a failed import must leave as it was. */
export function contentsOf({ kernel: { store } }) {
  const runs = [...store.runs.list(), ...store.runs.list({ hidden: true })]
  return {
    objects: store.objects.count(),
    importing: store.imports.isImporting(),
    runs: runs.map(({ id }) => [id, store.steps.ofRun(id).length, store.spend.rowsOfRun(id).length]),
  }
}
