import type { searchRoutes } from '@anabranch/core/api'
import { viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const searchHandlers: Handlers<typeof searchRoutes> = {
  'GET /search': ({ search, query }) => search.find(query),
  'PATCH /steps/:step': ({ records, search, params, body }) =>
    viewStep(records, search.mark(params.step, body)),
}
