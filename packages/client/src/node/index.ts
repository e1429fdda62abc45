export * from './connection.ts'
export * from './owner.ts'
export * from './transport.ts'
