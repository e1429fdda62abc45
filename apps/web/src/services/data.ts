import type { Branch, BranchId } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { client } from '../data/client.ts'
import { apiQuery, queryClient } from '../data/queries.ts'

const servicesQuery = (branch: BranchId) =>
  apiQuery('fresh', 'GET /branches/:branch/services', { params: { branch } })

/** A service can exit, or its checkout close, with no step to tell of it. */
export function useServices({ id, head }: Branch) {
  const { data = [], refetch } = useQuery({ ...servicesQuery(id), refetchInterval: 3000 })
  useEffect(() => void (head && refetch({ cancelRefetch: false })), [head, refetch])
  return data
}

export async function stopService(branch: BranchId, service: string): Promise<void> {
  const services = await client.call('POST /branches/:branch/services/:service/stop', {
    params: { branch, service },
  })
  queryClient.setQueryData(servicesQuery(branch).queryKey, services)
}
