export * from './owner.ts'
export * from './session.ts'
