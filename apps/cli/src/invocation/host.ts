import { fileURLToPath } from 'node:url'
import { AnabranchError, type Environment } from '@anabranch/core'
import type { RunningServer } from '@anabranch/server'

/** Makes this process the owner of the data folder, until a signal or idleness ends it. Null if it has one. */
export async function host(options: {
  home: string
  environment: Environment
  port?: number
  detached?: boolean
}) {
  // Loaded here so that a command which only calls a server starts quickly.
  const { startServer } = await import('@anabranch/server')
  const webRoot = fileURLToPath(new URL(/* @vite-ignore */ './web', import.meta.url))
  const server: RunningServer | null = await startServer({ ...options, webRoot }).catch(explainMissingAddon)
  if (!server) return null
  // A second signal finds no handler, and ends the process at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.close())
  void server.closed.then(() => process.exit(0))
  return server
}

function explainMissingAddon(error: unknown): never {
  if (!(error instanceof Error) || !/bindings file|NODE_MODULE_VERSION/.test(error.message)) throw error
  throw new AnabranchError('missing-addon', "SQLite's native addon is not built for this version of Node.", {
    hint: 'Run `anabranch rebuild`, or in a project `npx anabranch rebuild`. It takes up to two minutes.',
    kind: 'unavailable',
    cause: error,
  })
}
