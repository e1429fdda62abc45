export * from './demo/index.ts'
export type * from './provider.ts'
