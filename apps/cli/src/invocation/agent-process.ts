import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'

/** Runs a program on this terminal, and gives its exit status as a shell would. */
export async function runInTerminal(
  [program, ...args]: readonly [string, ...string[]],
  options: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<number> {
  const child = spawn(program, args, { ...options, stdio: 'inherit' })
  // The terminal sends its keys' signals to the agent too, which must not get them twice.
  const fromKeys = (signal: NodeJS.Signals) => process.stdin.isTTY || child.kill(signal)
  const passOn = (signal: NodeJS.Signals) => child.kill(signal)
  const handlers = Object.entries({ SIGINT: fromKeys, SIGQUIT: fromKeys, SIGTERM: passOn, SIGHUP: passOn })
  for (const [signal, handler] of handlers) process.on(signal, handler)
  try {
    const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    return status ?? 128 + constants.signals[signal]
  } finally {
    for (const [signal, handler] of handlers) process.off(signal, handler)
  }
}
