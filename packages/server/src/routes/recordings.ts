import type { recordingRoutes } from '@anabranch/core/api'
import type { Handlers } from './handlers.ts'

export const recordingHandlers: Handlers<typeof recordingRoutes> = {
  'POST /recordings': ({ recordings, body }) => recordings.start(body),
  'POST /steps/:step/attach': ({ recordings, params, body }) => recordings.attach(params.step, body),
  'POST /recordings/:recording/events': ({ recordings, params, body }) =>
    recordings.handleHook(params.recording, body.event, body),
  'DELETE /recordings/:recording': ({ recordings, params }) => recordings.end(params.recording),
}
