import type { previewRoutes } from '@anabranch/core/api'
import { resolveBranch, resolveRun, resolveStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const previewHandlers: Handlers<typeof previewRoutes> = {
  'GET /runs/:run/dev-command': ({ records, commands, previews, params }) => {
    const run = resolveRun(records, params.run)
    return {
      saved: previews.devCommandOf(run),
      suggested: previews.suggestDevCommand(run),
      sandboxed: commands.abilities({ run: run.id, options: {} }).confinesFiles,
    }
  },
  'PUT /runs/:run/dev-command': ({ records, previews, params, body }) => {
    previews.saveDevCommand(resolveRun(records, params.run), body)
    return body
  },
  'DELETE /runs/:run/dev-command': ({ records, previews, params }) =>
    previews.saveDevCommand(resolveRun(records, params.run), null),
  'POST /branches/:branch/preview': ({ previews, records, params, body }) =>
    previews.start(resolveBranch(records, params.branch), body),
  'GET /branches/:branch/preview': ({ previews, records, params }) =>
    previews.view(resolveBranch(records, params.branch)),
  'DELETE /branches/:branch/preview': ({ previews, records, params }) =>
    previews.stop(resolveBranch(records, params.branch)),
  'POST /steps/:step/preview': ({ previews, records, params, body }) =>
    previews.start(resolveStep(records, params.step), body),
  'GET /steps/:step/preview': ({ previews, records, params }) =>
    previews.view(resolveStep(records, params.step)),
  'DELETE /steps/:step/preview': ({ previews, records, params }) =>
    previews.stop(resolveStep(records, params.step)),
  'POST /steps/:step/site': async ({ previews, records, params }) => ({
    url: await previews.serveSite(resolveStep(records, params.step).tree),
  }),
}
