export { type CallInput, type CallOutput, type Client, createClient, type ServerAddress } from './client.ts'
export * from './events.ts'
export * from './terminal.ts'
