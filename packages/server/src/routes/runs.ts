import type { runRoutes } from '@anabranch/core/api'
import { resolveRun, viewBranch, viewBranches, viewGraph, viewRun } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const runHandlers: Handlers<typeof runRoutes> = {
  'GET /runs': ({ records, query }) =>
    records.store.runs
      .list()
      .filter((run) => query.project === undefined || run.project === query.project)
      .map((run) => viewRun(records, run)),
  'POST /runs': async ({ records, runs, body, signal }) =>
    viewBranch(records, await runs.start(body, signal)),
  'GET /runs/:run': ({ records, params }) => viewRun(records, resolveRun(records, params.run)),
  'PATCH /runs/:run': ({ records, control, params, body }) =>
    viewRun(records, control.changeRun(params.run, body)),
  'GET /runs/:run/branches': ({ records, params }) =>
    viewBranches(records, resolveRun(records, params.run).id),
  'GET /runs/:run/graph': ({ records, params }) => viewGraph(records, resolveRun(records, params.run)),
  'GET /demo': ({ demo }) => demo.prompts(),
  'POST /demo': ({ records, demo }) => viewBranch(records, demo.start()),
}
