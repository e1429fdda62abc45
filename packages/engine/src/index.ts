export { describeTrees } from './inspect/changes.ts'
export * from './open.ts'
export { resolveFolder } from './runs/projects.ts'
