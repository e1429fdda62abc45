import { type StepId, textOf } from '@anabranch/core'
import { apiQuery, queryClient } from './queries.ts'

export const contentQuery = (step: StepId | null) =>
  apiQuery('fixed', 'GET /steps/:step/content', step && { params: { step } })

export const wholeTextOf = async (step: StepId) =>
  textOf((await queryClient.fetchQuery(contentQuery(step))).blocks)
