import type { Call } from '../wire/peer.ts'
import type { Reply } from '../wire/replies.ts'
import type { Method, Requests } from '../wire/requests.ts'

// biome-ignore lint/suspicious/noConfusingVoidType: a handler with nothing to say may return what it called.
type Answer<M extends Method> = Reply<M> extends null ? void : Reply<M>

export type Handlers = {
  [M in Method]: (request: Requests[M], call: Call) => Answer<M> | Promise<Answer<M>>
}
