import type { modelRoutes } from '@anabranch/core/api'
import {
  changeModelSettings,
  compactBranch,
  describeContext,
  estimateForks,
  forgetConnection,
  listBudgets,
  listModels,
  modelSettings,
  resolveBranch,
  saveConnection,
  testConnection,
  viewBranch,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const modelHandlers: Handlers<typeof modelRoutes> = {
  'POST /models/list': ({ engine, body }) => listModels(engine, body.environment),
  'GET /models/settings': ({ engine }) => modelSettings(engine),
  'PATCH /models/settings': ({ engine, body }) => changeModelSettings(engine, body),
  'POST /models/connections': ({ engine, body }) => saveConnection(engine, body),
  'DELETE /models/connections/:provider': ({ engine, params }) => forgetConnection(engine, params.provider),
  'POST /models/test': ({ engine, body }) => testConnection(engine, body),
  'GET /steps/:step/context': ({ engine, params }) => describeContext(engine, params.step),
  'POST /steps/:step/estimate': ({ engine, params, body }) => estimateForks(engine, params.step, body),
  'GET /branches/:branch/budgets': ({ engine, params }) =>
    listBudgets(engine, resolveBranch(engine, params.branch)),
  'POST /branches/:branch/compact': async ({ engine, params, body }) =>
    viewBranch(engine, await compactBranch(engine, params.branch, body)),
}
