import type { upkeepRoutes } from '@anabranch/core/api'
import { backUp, collectGarbage, diskUse, verifyStore } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const upkeepHandlers: Handlers<typeof upkeepRoutes> = {
  'GET /storage': ({ engine }) => diskUse(engine),
  'POST /storage/verify': ({ engine, body }) => verifyStore(engine, body),
  'POST /storage/collect': ({ engine }) => collectGarbage(engine),
  'POST /storage/backup': ({ engine, body }) => backUp(engine, body.file),
}
