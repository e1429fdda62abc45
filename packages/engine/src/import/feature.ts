import { rm } from 'node:fs/promises'
import type { Agent } from '@anabranch/agent'
import type { Kernel } from '@anabranch/graph'
import type { Apply } from '../apply/feature.ts'
import { scratchFolder } from '../archive/scratch.ts'
import { takeFolderFiles } from './first-files.ts'
import { createImporter, filesAt, findProjectLogs, type ImportRequest } from './import.ts'
import { createUploads } from './uploads.ts'

/** Other agents' logs, and archives. */
export async function createImports({
  kernel,
  agent,
  apply,
}: {
  kernel: Kernel
  agent: Agent
  apply: Apply
}) {
  // What a process that was killed left half sent.
  await rm(scratchFolder(kernel), { recursive: true, force: true })
  kernel.fileSource = (branch) => takeFolderFiles({ kernel, agent, apply }, branch)
  const importFiles = createImporter(kernel, agent)
  return {
    findLogs: findProjectLogs.bind(null, kernel),
    importPaths: async (request: ImportRequest & { paths: string[] }, signal?: AbortSignal) =>
      importFiles(filesAt(request.paths, request.environment ?? kernel.environment), request, signal),
    ...createUploads(kernel, importFiles),
  }
}
