import type { Message, Settings, StepContent, TranscriptPage } from '@anabranch/core'
import type { inspectRoutes } from '@anabranch/core/api'
import { resolveRun, resolveStep, viewBranch, viewStep } from '@anabranch/graph'
import { type Handlers, ignoredRequestIn } from './handlers.ts'

// The casts drop `readonly` from frozen values, which are only serialized from here on.
export const inspectHandlers: Handlers<typeof inspectRoutes> = {
  'GET /steps/:step': ({ records, params }) => viewStep(records, resolveStep(records, params.step)),
  'GET /steps/:step/content': ({ records, params }) =>
    records.history.at(resolveStep(records, params.step).id).content() as StepContent,
  'GET /steps/:step/transcript': async ({ records, inspect, params, query }) =>
    (await inspect.transcriptPage(resolveStep(records, params.step), query.limit)) as TranscriptPage,
  'GET /steps/:step/completions': ({ records, inspect, params, query }) =>
    inspect.completeAt(resolveStep(records, params.step), query.word),
  'GET /steps/:step/changes': ({ inspect, params, query }) => inspect.changesAt(params.step, query),
  'GET /steps/:step/patch': async ({ inspect, params, query }) => ({
    ...(await inspect.patchAt(params.step, query.against, {
      ...ignoredRequestIn(query),
      readable: query.readable,
    })),
    filename: 'changes.patch',
  }),
  'GET /steps/:step/directory': ({ records, inspect, params, query }) =>
    inspect.directoryAt(resolveStep(records, params.step), query.path),
  'GET /steps/:step/file': ({ records, inspect, params, query }) =>
    inspect.contentAt(resolveStep(records, params.step), query.path),
  'GET /steps/:step/stat': ({ records, inspect, params, query }) =>
    inspect.statAt(resolveStep(records, params.step), query.path),
  'GET /steps/:step/blame': ({ records, inspect, params, query, signal }) =>
    inspect.blameAt(resolveStep(records, params.step), query.path, signal),
  'GET /runs/:run/file-steps': ({ records, inspect, params, query }) =>
    inspect.stepsThatChanged(resolveRun(records, params.run), query.path),
  'GET /steps/:step/request': ({ runs, params }) => {
    const { settings, messages } = runs.request(params.step)
    return { ...(settings as Settings), messages: messages as Message[] }
  },
  'POST /steps/:step/checkout': ({ records, inspect, params, body }) =>
    inspect.checkoutStep(resolveStep(records, params.step), body.folder),
  'POST /steps/:step/rewrite': async ({ records, edits, params, body }) =>
    viewBranch(records, await edits.rewriteStep(params.step, body)),
  'POST /steps/:step/edit': async ({ records, edits, params, body }) =>
    viewBranch(records, await edits.forkWithEdit(params.step, body)),
}
