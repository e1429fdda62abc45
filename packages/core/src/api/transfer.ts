import type { RouteTable } from './route.ts'

export const transferRoutes = {} satisfies RouteTable
