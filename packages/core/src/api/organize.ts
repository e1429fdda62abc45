import type { RouteTable } from './route.ts'

export const organizeRoutes = {} satisfies RouteTable
