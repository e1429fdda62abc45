export * from './connect.ts'
export { scriptRun } from './run.ts'
