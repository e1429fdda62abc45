export * from './agents.ts'
export * from './async/waiting.ts'
export * from './folders.ts'
export * from './git.ts'
export * from './git-lfs.ts'
export { cite, searchCall, searchResult } from './model/messages/searches.ts'
export { CHAT_PROFILES } from './model/profiles.ts'
export type { BilledUsage, ReceivedRequest, ToolResult } from './model/protocol/request.ts'
export { countTokens } from './model/protocol/tokens.ts'
export {
  begin,
  call,
  customCall,
  cutCall,
  dropConnection,
  endEarly,
  errorEvent,
  httpError,
  pause,
  redactedThinking,
  say,
  stall,
  stopWith,
  type Turn,
  think,
} from './model/protocol/turns.ts'
export type { RequestBody } from './model/protocol/wire.ts'
export * from './model/scripted.ts'
export * from './model/server.ts'
export * from './random.ts'
