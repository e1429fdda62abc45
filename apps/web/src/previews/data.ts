import type { BranchId, StepId } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { apiQuery, queryClient } from '../data/queries.ts'

/** A branch as it moves, or one step. */
export type Subject = { branch: BranchId } | { step: StepId }

const previewQuery = (params: Subject) =>
  'step' in params
    ? apiQuery('fresh', 'GET /steps/:step/preview', { params })
    : apiQuery('fresh', 'GET /branches/:branch/preview', { params })

/** Polling also tells the server that the preview is being watched. A hidden tab stops polling. */
export const usePreview = (subject: Subject) =>
  useQuery({
    ...previewQuery(subject),
    refetchInterval: ({ state }) => (state.data?.status === 'starting' ? 300 : 1000),
  })

/** `sandboxed` is what the page showed. A server that has since lost its sandbox then refuses to start. */
export async function startPreview(params: Subject, sandboxed: boolean): Promise<void> {
  const body = { withoutSandbox: !sandboxed }
  await ('step' in params
    ? client.call('POST /steps/:step/preview', { params, body })
    : client.call('POST /branches/:branch/preview', { params, body }))
  await queryClient.invalidateQueries(previewQuery(params))
}

export async function stopPreview(params: Subject): Promise<void> {
  await ('step' in params
    ? client.call('DELETE /steps/:step/preview', { params })
    : client.call('DELETE /branches/:branch/preview', { params }))
  await queryClient.invalidateQueries(previewQuery(params))
}
