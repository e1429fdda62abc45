import { rm } from 'node:fs/promises'
import type { Agent } from '@anabranch/agent'
import type { Needs } from '@anabranch/graph'
import type { Apply } from '../apply/feature.ts'
import { scratchFolder } from '../archive/scratch.ts'
import { takeFolderFiles } from './first-files.ts'
import { createImporter, filesAt, findProjectLogs, type ImportRequest } from './import.ts'
import { createUploads } from './uploads.ts'

export type ImportsDeps = Needs<
  'workspace' | 'events' | 'environment' | 'environments' | 'closing' | 'importer' | 'drivers'
> & { agent: Agent; apply: Pick<Apply, 'recordFolder' | 'addFolderStep' | 'unrelatedFolder'> }

/** Other agents' logs, and archives. */
export async function createImports(deps: ImportsDeps) {
  // What a process that was killed left half sent.
  await rm(scratchFolder(deps), { recursive: true, force: true })
  deps.importer.useFileSource((branch) => takeFolderFiles(deps, branch))
  const importFiles = createImporter(deps)
  return {
    findLogs: findProjectLogs.bind(null, deps),
    importPaths: async (request: ImportRequest & { paths: string[] }, signal?: AbortSignal) =>
      importFiles(filesAt(request.paths, request.environment ?? deps.environment), request, signal),
    ...createUploads(deps, importFiles),
  }
}
