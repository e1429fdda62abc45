import type { runRoutes } from '@anabranch/core/api'
import {
  changeRun,
  demoPrompts,
  resolveRun,
  startDemo,
  startRun,
  viewBranch,
  viewBranches,
  viewGraph,
  viewRun,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const runHandlers: Handlers<typeof runRoutes> = {
  'GET /runs': ({ engine, query }) =>
    engine.store.runs
      .list()
      .filter((run) => query.project === undefined || run.project === query.project)
      .map((run) => viewRun(engine, run)),
  'POST /runs': async ({ engine, body, signal }) => viewBranch(engine, await startRun(engine, body, signal)),
  'GET /runs/:run': ({ engine, params }) => viewRun(engine, resolveRun(engine, params.run)),
  'PATCH /runs/:run': ({ engine, params, body }) => viewRun(engine, changeRun(engine, params.run, body)),
  'GET /runs/:run/branches': ({ engine, params }) => viewBranches(engine, resolveRun(engine, params.run).id),
  'GET /runs/:run/graph': ({ engine, params }) => viewGraph(engine, resolveRun(engine, params.run)),
  'GET /demo': demoPrompts,
  'POST /demo': ({ engine }) => viewBranch(engine, startDemo(engine)),
}
