export { approveMcp, describeMcp, revokeMcp } from './trust.ts'
