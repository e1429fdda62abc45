import type { Message, Settings, StepContent, TranscriptPage } from '@anabranch/core'
import type { inspectRoutes } from '@anabranch/core/api'
import {
  blameAt,
  changesAt,
  checkoutStep,
  directoryAt,
  fileAt,
  forkWithEdit,
  patchAt,
  requestAt,
  resolveStep,
  rewriteStep,
  statAt,
  transcriptPage,
  viewBranch,
  viewStep,
} from '@anabranch/engine'
import { type Handlers, ignoredRequestIn } from './handlers.ts'

// The casts drop `readonly` from frozen values, which are only serialized from here on.
export const inspectHandlers: Handlers<typeof inspectRoutes> = {
  'GET /steps/:step': ({ engine, params }) => viewStep(engine, resolveStep(engine, params.step)),
  'GET /steps/:step/content': ({ engine, params }) =>
    engine.history.at(resolveStep(engine, params.step).id).content() as StepContent,
  'GET /steps/:step/transcript': async ({ engine, params, query }) =>
    (await transcriptPage(engine, resolveStep(engine, params.step), query.limit)) as TranscriptPage,
  'GET /steps/:step/changes': ({ engine, params, query }) => changesAt(engine, params.step, query),
  'GET /steps/:step/patch': async ({ engine, params, query }) => ({
    ...(await patchAt(engine, params.step, query.against, {
      ...ignoredRequestIn(query),
      readable: query.readable,
    })),
    filename: 'changes.patch',
  }),
  'GET /steps/:step/directory': ({ engine, params, query }) =>
    directoryAt(engine, resolveStep(engine, params.step), query.path),
  'GET /steps/:step/file': ({ engine, params, query }) =>
    fileAt(engine, resolveStep(engine, params.step), query.path),
  'GET /steps/:step/stat': ({ engine, params, query }) =>
    statAt(engine, resolveStep(engine, params.step), query.path),
  'GET /steps/:step/blame': ({ engine, params, query, signal }) =>
    blameAt(engine, resolveStep(engine, params.step), query.path, signal),
  'GET /steps/:step/request': ({ engine, params }) => {
    const { settings, messages } = requestAt(engine, resolveStep(engine, params.step).id)
    return { ...(settings as Settings), messages: messages as Message[] }
  },
  'POST /steps/:step/checkout': ({ engine, params, body }) =>
    checkoutStep(engine, resolveStep(engine, params.step), body.folder),
  'POST /steps/:step/rewrite': async ({ engine, params, body }) =>
    viewBranch(engine, await rewriteStep(engine, params.step, body)),
  'POST /steps/:step/edit': async ({ engine, params, body }) =>
    viewBranch(engine, await forkWithEdit(engine, params.step, body)),
}
