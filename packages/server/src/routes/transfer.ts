import type { transferRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const transferHandlers: Partial<Handlers<typeof transferRoutes>> = {}
