import type { upkeepRoutes } from '@anabranch/core/api'
import type { Handlers } from './handlers.ts'

export const upkeepHandlers: Handlers<typeof upkeepRoutes> = {
  'GET /storage': ({ upkeep }) => upkeep.diskUse(),
  'GET /storage/runs': ({ upkeep }) => upkeep.diskUseOfRuns(),
  'POST /storage/runs/:run/trim': ({ upkeep, params }) => upkeep.trim(params.run),
  'POST /storage/verify': ({ upkeep, body }) => upkeep.verify(body),
  'POST /storage/collect': ({ upkeep }) => upkeep.collect(),
  'POST /storage/backup': ({ upkeep, body }) => upkeep.backUp(body.file),
}
