import { AnabranchError, VERSION } from '@anabranch/core'
import { hashSchema, type systemRoutes } from '@anabranch/core/api'
import { passedNames } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const systemHandlers = (handOver: () => boolean): Handlers<typeof systemRoutes> => ({
  'GET /status': ({ records, workspace }) => ({
    version: VERSION,
    pid: process.pid,
    home: records.store.home,
    runner: workspace.runner,
  }),
  'GET /status/offer': async ({ offerContainers }) => ({ offer: await offerContainers() }),
  'POST /handover': () => ({ leaving: handOver() }),
  'GET /projects': ({ projects }) => projects.listProjects(),
  'GET /projects/setup': ({ projects, query }) => projects.setupOfProject(query.project),
  'GET /variables': ({ records }) => passedNames(records),
  'GET /folders': ({ projects, query }) => projects.listFolders(query.path),
  'GET /objects/:hash': ({ records, inspect, params }) => {
    const { data: hash } = hashSchema.safeParse(params.hash)
    if (hash && records.store.objects.has(hash)) return { bytes: inspect.objectBytes(hash) }
    throw new AnabranchError('unknown-object', 'There is no object with that hash.', {
      hint: 'Give the whole SHA-256 of a stored file, image or output.',
      kind: 'not-found',
    })
  },
})
