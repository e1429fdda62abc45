import type { previewRoutes } from '@anabranch/core/api'
import { devCommandOf, saveDevCommand, suggestDevCommand } from '@anabranch/engine'
import { resolveBranch, resolveRun, resolveStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const previewHandlers: Handlers<typeof previewRoutes> = {
  'GET /runs/:run/dev-command': ({ kernel, params }) => ({
    saved: devCommandOf(kernel, resolveRun(kernel, params.run)),
    suggested: suggestDevCommand(kernel, resolveRun(kernel, params.run)),
    sandboxed: kernel.commands.abilities({ run: resolveRun(kernel, params.run).id, options: {} })
      .confinesFiles,
  }),
  'PUT /runs/:run/dev-command': ({ kernel, params, body }) => {
    saveDevCommand(kernel, resolveRun(kernel, params.run), body)
    return body
  },
  'DELETE /runs/:run/dev-command': ({ kernel, params }) =>
    saveDevCommand(kernel, resolveRun(kernel, params.run), null),
  'POST /branches/:branch/preview': ({ previews, kernel, params, body }) =>
    previews.start(resolveBranch(kernel, params.branch), body),
  'GET /branches/:branch/preview': ({ previews, kernel, params }) =>
    previews.view(resolveBranch(kernel, params.branch)),
  'DELETE /branches/:branch/preview': ({ previews, kernel, params }) =>
    previews.stop(resolveBranch(kernel, params.branch)),
  'POST /steps/:step/preview': ({ previews, kernel, params, body }) =>
    previews.start(resolveStep(kernel, params.step), body),
  'GET /steps/:step/preview': ({ previews, kernel, params }) =>
    previews.view(resolveStep(kernel, params.step)),
  'DELETE /steps/:step/preview': ({ previews, kernel, params }) =>
    previews.stop(resolveStep(kernel, params.step)),
  'POST /steps/:step/site': async ({ previews, kernel, params }) => ({
    url: await previews.serveSite(resolveStep(kernel, params.step).tree),
  }),
}
