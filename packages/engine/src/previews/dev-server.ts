import type { Socket } from 'node:net'
import { stripVTControlCharacters } from 'node:util'
import {
  type BranchId,
  type DevCommand,
  type Environment,
  type ErrorBody,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { type Kernel, runOf } from '@anabranch/graph'
import { runService } from '@anabranch/workspace'

const LOG_CHARACTERS = 20_000

export interface DevServerPlan {
  readonly branch: BranchId
  readonly step: StepRecord
  readonly command: DevCommand
  readonly environment: Environment
}

/** One start of the dev command, on one step's files. */
export interface DevServer {
  readonly plan: DevServerPlan
  /** There while it listens. */
  connect: (() => Promise<Socket>) | null
  error: ErrorBody | null
  log(): string
  /** Resolves once its processes are gone. */
  stop(): Promise<void>
}

/** Starts once `previous` has stopped, so that a branch never runs two. */
export function startDevServer(
  kernel: Kernel,
  plan: DevServerPlan,
  previous: DevServer | null,
  onListening: () => void,
): DevServer {
  const { branch, step, command, environment } = plan
  const stopping = new AbortController()
  let output = ''

  async function serve() {
    const scope = { run: step.run, project: runOf(kernel, step.run).project, branch }
    await runService(
      kernel.workspace,
      scope,
      { tree: step.tree, layers: step.layers },
      {
        ...command,
        variables: environment.shell,
        signal: stopping.signal,
        onOutput(text) {
          output = (output + text).slice(-LOG_CHARACTERS)
        },
        onListening(connect) {
          server.connect = connect
          onListening()
        },
      },
    )
  }

  const ended = Promise.resolve(previous?.stop())
    .then(() => (stopping.signal.aborted ? undefined : serve()))
    .catch((error) => {
      server.error = toAnabranchError(error).toJSON()
    })
    .finally(() => {
      server.connect = null
    })
  const server: DevServer = {
    plan,
    connect: null,
    error: null,
    log: () => stripVTControlCharacters(output),
    stop() {
      stopping.abort()
      return ended
    },
  }
  return server
}
