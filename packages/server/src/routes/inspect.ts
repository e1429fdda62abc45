import type { inspectRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const inspectHandlers: Partial<Handlers<typeof inspectRoutes>> = {}
