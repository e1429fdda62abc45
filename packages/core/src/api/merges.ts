import type { RouteTable } from './route.ts'

export const mergeRoutes = {} satisfies RouteTable
