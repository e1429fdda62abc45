import {
  changeModelSettings,
  forgetConnection,
  listModels,
  modelSettings,
  saveConnection,
  testConnection,
} from '@anabranch/agent'
import type { modelRoutes } from '@anabranch/core/api'
import { listBudgets, resolveBranch, viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const modelHandlers: Handlers<typeof modelRoutes> = {
  'POST /models/list': ({ agent, body }) => listModels(agent.models, body.environment),
  'GET /models/settings': ({ agent }) => modelSettings(agent.models),
  'PATCH /models/settings': ({ agent, body }) => changeModelSettings(agent.models, body),
  'POST /models/connections': ({ agent, body }) => saveConnection(agent.models, body),
  'DELETE /models/connections/:provider': ({ agent, params }) =>
    forgetConnection(agent.models, params.provider),
  'POST /models/test': ({ agent, body }) => testConnection(agent.models, body),
  'GET /steps/:step/context': ({ runs, params }) => runs.context(params.step),
  'POST /steps/:step/estimate': ({ runs, params, body }) => runs.estimate(params.step, body),
  'GET /branches/:branch/budgets': ({ records, params }) =>
    listBudgets(records, resolveBranch(records, params.branch)),
  'POST /branches/:branch/compact': async ({ records, runs, params, body }) =>
    viewBranch(records, await runs.compact(params.branch, body)),
}
