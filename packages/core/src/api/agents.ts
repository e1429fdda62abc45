import type { RouteTable } from './route.ts'

export const agentRoutes = {} satisfies RouteTable
