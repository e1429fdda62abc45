import type { RouteTable } from './route.ts'

export const compareRoutes = {} satisfies RouteTable
