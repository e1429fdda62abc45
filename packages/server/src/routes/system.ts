import { AnabranchError, VERSION } from '@anabranch/core'
import { hashSchema, type systemRoutes } from '@anabranch/core/api'
import { listFolders, listProjects, objectBytes, setupOfProject } from '@anabranch/engine'
import { passedNames } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const systemHandlers = (handOver: () => boolean): Handlers<typeof systemRoutes> => ({
  'GET /status': ({ kernel }) => ({
    version: VERSION,
    pid: process.pid,
    home: kernel.store.home,
    runner: kernel.workspace.runner,
  }),
  'GET /status/offer': async ({ offerContainers }) => ({ offer: await offerContainers() }),
  'POST /handover': () => ({ leaving: handOver() }),
  'GET /projects': ({ kernel }) => listProjects(kernel),
  'GET /projects/setup': ({ kernel, query }) => setupOfProject(kernel, query.project),
  'GET /variables': ({ kernel }) => passedNames(kernel),
  'GET /folders': ({ kernel, query }) => listFolders(kernel, query.path),
  'GET /objects/:hash': ({ kernel, params }) => {
    const { data: hash } = hashSchema.safeParse(params.hash)
    if (hash && kernel.store.objects.has(hash)) return { bytes: objectBytes(kernel, hash) }
    throw new AnabranchError('unknown-object', 'There is no object with that hash.', {
      hint: 'Give the whole SHA-256 of a stored file, image or output.',
      kind: 'not-found',
    })
  },
})
