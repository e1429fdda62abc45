import { type Hash, type StepId, textOf } from '@anabranch/core'
import { queryOptions } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { apiQuery, queryClient } from '../data/queries.ts'

export const contentQuery = (step: StepId | null) =>
  apiQuery('fixed', 'GET /steps/:step/content', step && { params: { step } })

export const wholeTextOf = async (step: StepId) =>
  textOf((await queryClient.fetchQuery(contentQuery(step))).blocks)

export const outputQuery = (hash: Hash) =>
  queryOptions({
    queryKey: ['fixed', 'object-text', hash],
    queryFn: async ({ signal }) =>
      (await client.call('GET /objects/:hash', { params: { hash }, signal })).text(),
    gcTime: 30_000,
  })
