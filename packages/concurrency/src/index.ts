export * from './pace.ts'
export * from './pool.ts'
export * from './queues.ts'
export * from './serve.ts'
