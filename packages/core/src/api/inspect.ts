import type { RouteTable } from './route.ts'

export const inspectRoutes = {} satisfies RouteTable
