export * from './owner.ts'
export * from './session.ts'
export * from './transport.ts'
