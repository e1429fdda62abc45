import type { upkeepRoutes } from '@anabranch/core/api'
import type { Handlers } from './handlers.ts'

export const upkeepHandlers: Handlers<typeof upkeepRoutes> = {
  'GET /storage': ({ upkeep }) => upkeep.diskUse(),
  'POST /storage/verify': ({ upkeep, body }) => upkeep.verify(body),
  'POST /storage/collect': ({ upkeep }) => upkeep.collect(),
  'POST /storage/backup': ({ upkeep, body }) => upkeep.backUp(body.file),
}
