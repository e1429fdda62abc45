import type { Connection } from './connection.ts'
import { brokenReply, classify, type Failure, ModelError, unreachable } from './errors.ts'
import type { RemoteProvider } from './provider.ts'

/** Turns what an SDK throws into a `ModelError`. `failureOf` gives null for an error that is no answer of the server. */
export function withExplainedErrors(
  connection: Connection,
  failureOf: (error: unknown) => Failure | null,
  { stream, list }: RemoteProvider,
): RemoteProvider {
  const explain = (signal: AbortSignal) => (error: unknown) => {
    signal.throwIfAborted()
    if (error instanceof ModelError) throw error
    if (error instanceof SyntaxError) throw brokenReply('The model server sent something that is not JSON.')
    const failure = failureOf(error)
    throw failure ? classify(connection, failure) : unreachable(connection, error)
  }
  return {
    stream: (request, options) => stream(request, options).catch(explain(options.signal)),
    list: (signal) => list(signal).catch(explain(signal)),
  }
}
