export { roomForReply } from './adapter.ts'
export { outline } from './cache/outline.ts'
export { pointBefore } from './cache/plan.ts'
export * from './demo/index.ts'
export * from './gateway.ts'
export * from './pricing/catalog.ts'
export * from './pricing/cost.ts'
export {
  type Connection,
  checkKey,
  checkProxy,
  DEFAULT_URLS,
  normalizeUrl,
  type Protocol,
  parseHeaders,
} from './protocol/connection.ts'
export { brokenReply, ModelError } from './protocol/errors.ts'
export type * from './protocol/provider.ts'
export { replayable } from './protocol/replayable.ts'
export { SavedConnections } from './saved-connections.ts'
export * from './schedule/reservations.ts'
