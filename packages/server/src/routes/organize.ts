import type { organizeRoutes } from '@anabranch/core/api'
import type { Handlers } from '../handlers.ts'

export const organizeHandlers: Partial<Handlers<typeof organizeRoutes>> = {}
