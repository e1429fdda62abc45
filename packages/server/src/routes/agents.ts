import type { agentRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const agentHandlers: Partial<Handlers<typeof agentRoutes>> = {}
