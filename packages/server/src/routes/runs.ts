import type { runRoutes } from '@anabranch/core/api'
import { changeRun, resolveRun, viewBranch, viewBranches, viewGraph, viewRun } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const runHandlers: Handlers<typeof runRoutes> = {
  'GET /runs': ({ kernel, query }) =>
    kernel.store.runs
      .list()
      .filter((run) => query.project === undefined || run.project === query.project)
      .map((run) => viewRun(kernel, run)),
  'POST /runs': async ({ kernel, runs, body, signal }) => viewBranch(kernel, await runs.start(body, signal)),
  'GET /runs/:run': ({ kernel, params }) => viewRun(kernel, resolveRun(kernel, params.run)),
  'PATCH /runs/:run': ({ kernel, params, body }) => viewRun(kernel, changeRun(kernel, params.run, body)),
  'GET /runs/:run/branches': ({ kernel, params }) => viewBranches(kernel, resolveRun(kernel, params.run).id),
  'GET /runs/:run/graph': ({ kernel, params }) => viewGraph(kernel, resolveRun(kernel, params.run)),
  'GET /demo': ({ demo }) => demo.prompts(),
  'POST /demo': ({ kernel, demo }) => viewBranch(kernel, demo.start()),
}
