export * from './folders.ts'
export * from './git.ts'
export * from './git-lfs.ts'
export { cite, searchCall, searchResult } from './model/messages/searches.ts'
export type { BilledUsage, ReceivedRequest, ToolResult } from './model/request.ts'
export * from './model/scripted.ts'
export * from './model/server.ts'
export { countTokens } from './model/tokens.ts'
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
} from './model/turns.ts'
export type { RequestBody } from './model/wire.ts'
export * from './random.ts'
export * from './waiting.ts'
