import type { Message, Settings, StepContent, TranscriptPage } from '@anabranch/core'
import type { inspectRoutes } from '@anabranch/core/api'
import {
  blameAt,
  changesAt,
  checkoutStep,
  completeAt,
  directoryAt,
  fileAt,
  forkWithEdit,
  patchAt,
  rewriteStep,
  statAt,
  stepsThatChanged,
  transcriptPage,
} from '@anabranch/engine'
import { resolveRun, resolveStep, viewBranch, viewStep } from '@anabranch/graph'
import { type Handlers, ignoredRequestIn } from './handlers.ts'

// The casts drop `readonly` from frozen values, which are only serialized from here on.
export const inspectHandlers: Handlers<typeof inspectRoutes> = {
  'GET /steps/:step': ({ kernel, params }) => viewStep(kernel, resolveStep(kernel, params.step)),
  'GET /steps/:step/content': ({ kernel, params }) =>
    kernel.history.at(resolveStep(kernel, params.step).id).content() as StepContent,
  'GET /steps/:step/transcript': async ({ kernel, params, query }) =>
    (await transcriptPage(kernel, resolveStep(kernel, params.step), query.limit)) as TranscriptPage,
  'GET /steps/:step/completions': ({ kernel, params, query }) =>
    completeAt(kernel, resolveStep(kernel, params.step), query.word),
  'GET /steps/:step/changes': ({ kernel, params, query }) => changesAt(kernel, params.step, query),
  'GET /steps/:step/patch': async ({ kernel, params, query }) => ({
    ...(await patchAt(kernel, params.step, query.against, {
      ...ignoredRequestIn(query),
      readable: query.readable,
    })),
    filename: 'changes.patch',
  }),
  'GET /steps/:step/directory': ({ kernel, params, query }) =>
    directoryAt(kernel, resolveStep(kernel, params.step), query.path),
  'GET /steps/:step/file': ({ kernel, params, query }) =>
    fileAt(kernel, resolveStep(kernel, params.step), query.path),
  'GET /steps/:step/stat': ({ kernel, params, query }) =>
    statAt(kernel, resolveStep(kernel, params.step), query.path),
  'GET /steps/:step/blame': ({ kernel, params, query, signal }) =>
    blameAt(kernel, resolveStep(kernel, params.step), query.path, signal),
  'GET /runs/:run/file-steps': ({ kernel, params, query }) =>
    stepsThatChanged(kernel, resolveRun(kernel, params.run), query.path),
  'GET /steps/:step/request': ({ runs, params }) => {
    const { settings, messages } = runs.request(params.step)
    return { ...(settings as Settings), messages: messages as Message[] }
  },
  'POST /steps/:step/checkout': ({ kernel, params, body }) =>
    checkoutStep(kernel, resolveStep(kernel, params.step), body.folder),
  'POST /steps/:step/rewrite': async ({ kernel, params, body }) =>
    viewBranch(kernel, await rewriteStep(kernel, params.step, body)),
  'POST /steps/:step/edit': async ({ kernel, params, body }) =>
    viewBranch(kernel, await forkWithEdit(kernel, params.step, body)),
}
