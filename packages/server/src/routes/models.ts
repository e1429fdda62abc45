import type { modelRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const modelHandlers: Partial<Handlers<typeof modelRoutes>> = {}
