import { AnabranchError, VERSION } from '@anabranch/core'
import { hashSchema, type systemRoutes } from '@anabranch/core/api'
import { listFolders, listProjects, objectBytes } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const systemHandlers = (handOver: () => boolean): Handlers<typeof systemRoutes> => ({
  'GET /status': ({ engine }) => ({
    version: VERSION,
    pid: process.pid,
    home: engine.home,
    runner: engine.workspace.runner,
  }),
  'POST /handover': () => ({ leaving: handOver() }),
  'GET /projects': ({ engine }) => listProjects(engine),
  'GET /folders': ({ engine, query }) => listFolders(engine, query.path),
  'GET /objects/:hash': ({ engine, params }) => {
    const { data: hash } = hashSchema.safeParse(params.hash)
    if (hash && engine.store.objects.has(hash)) return { bytes: objectBytes(engine, hash) }
    throw new AnabranchError('unknown-object', 'There is no object with that hash.', {
      hint: 'Give the whole SHA-256 of a stored file, image or output.',
      kind: 'not-found',
    })
  },
})
