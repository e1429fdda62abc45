import type { RouteTable } from './route.ts'

export const applyRoutes = {} satisfies RouteTable
