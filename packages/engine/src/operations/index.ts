export * from './record.ts'
export * from './undo.ts'
