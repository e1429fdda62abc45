import type { compareRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const compareHandlers: Partial<Handlers<typeof compareRoutes>> = {}
