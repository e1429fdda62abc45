import type { Socket } from 'node:net'
import { AnabranchError, counted, type Files, shellWord } from '@anabranch/core'
import type { Command, CommandOutcome, Scope } from './api/types.ts'
import { openBridge } from './service/bridge.ts'
import { openPort } from './service/entrance.ts'
import type { Workspace } from './workspace.ts'

export interface Service extends Pick<Command, 'command' | 'network' | 'variables'> {
  /** Where the command has a network of its own: the port to reach. Null finds it. */
  readonly port: number | null
  /** How long the command may take to listen. */
  readonly waitSeconds: number
  readonly signal: AbortSignal
  onOutput(text: string): void
  onListening(connect: () => Promise<Socket>): void
}

/** Says that the command's files are in place, which may take long and is no fault of the command. */
const STARTED = '\u001f'

const neverListened = ({ waitSeconds, port }: Service, bridged: boolean) => {
  const where = bridged ? (port === null ? 'on any port' : `on port ${port}`) : 'on the port in $PORT'
  const advice = bridged
    ? 'It must start a web server and keep running.'
    : 'Pass the port on, as in `npm run dev -- --port $PORT`.'
  return new AnabranchError(
    'never-listened',
    `The dev command did not listen ${where} within ${counted(waitSeconds, 'second')}, so it was stopped.`,
    { hint: `${advice} If it is only slow, give it longer.`, kind: 'unavailable' },
  )
}

const exited = ({ exitCode }: CommandOutcome, bridged: boolean) =>
  new AnabranchError('dev-command-exited', `The dev command exited with status ${exitCode}.`, {
    hint: `See its log. It must keep running in the foreground${bridged ? ', and has no network unless you allow it' : ''}.`,
    kind: 'unavailable',
  })

/**
 * Runs a command that serves, on a throwaway copy of some files. It resolves once it has been
 * stopped, and rejects if it ends by itself or never listens. Either way its processes are gone.
 */
export async function runService(workspace: Workspace, scope: Scope, files: Files, service: Service) {
  const bridged = workspace.runner.sandboxed && !service.network
  const entrance = await (bridged ? openBridge(service.port, service.variables.PATH) : openPort())
  const giveUp = new AbortController()
  const signal = AbortSignal.any([service.signal, giveUp.signal])
  let deadline: NodeJS.Timeout | undefined
  let listened = false

  entrance.listening(signal).then(
    () => {
      listened = true
      if (!signal.aborted) service.onListening(entrance.connect)
    },
    // The wait ends with the command, whose outcome says why.
    () => undefined,
  )
  function onOutput(text: string) {
    deadline ??= setTimeout(() => listened || giveUp.abort(), service.waitSeconds * 1000)
    service.onOutput(text.replace(STARTED, ''))
  }

  try {
    const outcome = await workspace.run(scope, files, {
      command: `printf ${STARTED}; export PORT=${entrance.port} BROWSER=none; ${entrance.preamble} eval ${shellWord(service.command)}`,
      variables: { ...service.variables, ...entrance.variables },
      network: service.network,
      timeoutMs: Number.POSITIVE_INFINITY,
      discard: true,
      signal,
      onOutput,
    })
    for (const { message } of outcome.notices) service.onOutput(`\n${message}\n`)
    if (outcome.ending === 'exited') throw exited(outcome, bridged)
    if (giveUp.signal.aborted) throw neverListened(service, bridged)
  } finally {
    clearTimeout(deadline)
    giveUp.abort()
    entrance.close()
  }
}
