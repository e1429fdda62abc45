import type { applyRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const applyHandlers: Partial<Handlers<typeof applyRoutes>> = {}
