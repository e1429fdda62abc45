import type { BranchId } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { apiQuery, queryClient } from '../data/queries.ts'

const previewQuery = (branch: BranchId) =>
  apiQuery('fresh', 'GET /branches/:branch/preview', { params: { branch } })

/** Polling also tells the server that the preview is being watched. A hidden tab stops polling. */
export const usePreview = (branch: BranchId) =>
  useQuery({
    ...previewQuery(branch),
    refetchInterval: ({ state }) => (state.data?.status === 'starting' ? 300 : 1000),
  })

/** `sandboxed` is what the page showed. A server that has since lost its sandbox then refuses to start. */
export async function startPreview(branch: BranchId, sandboxed: boolean): Promise<void> {
  await client.call('POST /branches/:branch/preview', {
    params: { branch },
    body: { withoutSandbox: !sandboxed },
  })
  await queryClient.invalidateQueries(previewQuery(branch))
}

export async function stopPreview(branch: BranchId): Promise<void> {
  await client.call('DELETE /branches/:branch/preview', { params: { branch } })
  await queryClient.invalidateQueries(previewQuery(branch))
}
