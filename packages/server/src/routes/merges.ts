import type { mergeRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const mergeHandlers: Partial<Handlers<typeof mergeRoutes>> = {}
