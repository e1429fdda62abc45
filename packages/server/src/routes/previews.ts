import type { previewRoutes } from '@anabranch/core/api'
import {
  devCommandOf,
  previewOf,
  resolveBranch,
  resolveRun,
  resolveStep,
  saveDevCommand,
  serveSite,
  startPreview,
  stopPreview,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const previewHandlers: Handlers<typeof previewRoutes> = {
  'GET /runs/:run/dev-command': ({ engine, params }) => ({
    saved: devCommandOf(engine, resolveRun(engine, params.run)),
    sandboxed: engine.workspace.runner.sandboxed,
  }),
  'PUT /runs/:run/dev-command': ({ engine, params, body }) => {
    saveDevCommand(engine, resolveRun(engine, params.run), body)
    return body
  },
  'DELETE /runs/:run/dev-command': ({ engine, params }) => {
    saveDevCommand(engine, resolveRun(engine, params.run), null)
    return { ok: true }
  },
  'POST /branches/:branch/preview': ({ engine, params, body }) =>
    startPreview(engine, resolveBranch(engine, params.branch), body),
  'GET /branches/:branch/preview': ({ engine, params }) =>
    previewOf(engine, resolveBranch(engine, params.branch).id),
  'DELETE /branches/:branch/preview': ({ engine, params }) =>
    stopPreview(engine, resolveBranch(engine, params.branch).id),
  'POST /steps/:step/site': async ({ engine, params }) => ({
    url: await serveSite(engine, resolveStep(engine, params.step).tree),
  }),
}
