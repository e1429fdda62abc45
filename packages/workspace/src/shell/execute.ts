import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import type { Duplex, Readable } from 'node:stream'
import { AnabranchError } from '@anabranch/core'
import type { Command, CommandOutcome } from '../api/types.ts'
import type { PathSwap } from '../disk/path-swap.ts'
import { randomName } from '../disk/paths.ts'
import { readOutput } from './output.ts'
import { endProcessTree, killQuietly } from './process-tree.ts'

export type Execution = Pick<CommandOutcome, 'ending' | 'exitCode' | 'output' | 'durationMs'>

export interface Launch extends Pick<Command, 'command' | 'timeoutMs' | 'variables' | 'signal' | 'onOutput'> {
  readonly shell: string
  readonly folder: string
  /** Bubblewrap and its arguments. */
  readonly sandbox?: readonly [string, ...string[]]
  /** Applied to the output. */
  readonly swap?: PathSwap
  /** Called with a sandbox's first process, once its mounts are there and before the command starts. */
  onMounted?(pid: number): void
  /** Called with the command's process group, once that has been killed. */
  onEnded?(leader: number): Promise<void>
}

// Descriptor 3 is a lifeline: it closes when the server dies, and the process group follows.
// Descriptor 4 brings the command, which may be too long for an argument.
// `cat` gives the command a true pipe; Node's are sockets, through which /dev/stdout cannot be opened.
// The end mark says that all output has come, though a background process may still hold the pipe.
const SUPERVISOR = `
{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 4<&- &
echo >&3
{
  "$1" -c 'eval "$(command -p cat <&4)" 4<&-' bash 3<&-
  printf '%s%03d' "$2" "$?"
} 2>&1 </dev/null | command -p cat
`

/** Runs a command to its end, and then ends every process that it left. */
export async function execute(launch: Launch): Promise<Execution> {
  const { sandbox, signal } = launch
  if (signal?.aborted) return { ending: 'stopped', exitCode: null, output: '', durationMs: 0 }
  const started = performance.now()
  const mark = `\u001e${randomName()}`
  const supervisor = ['/bin/sh', '-c', SUPERVISOR, 'sh', launch.shell, mark] as const
  const [program, ...args] = sandbox
    ? ([...sandbox, '--info-fd', '5', '--', ...supervisor] as const)
    : supervisor
  const child = spawn(program, args, {
    cwd: sandbox ? '/' : launch.folder,
    env: launch.variables,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe', sandbox ? 'pipe' : 'ignore'],
  })
  await once(child, 'spawn')
  const [, stdout, stderr, lifeline, script, info] = child.stdio as unknown as Pipes
  // The other end goes away whenever the command is ended, which is no fault.
  for (const pipe of [lifeline, script]) pipe.on('error', () => pipe.destroy())
  const exited = once(child, 'exit')
  const complaints = readAll(stderr)
  const firstProcess = info
    ? readAll(info).then((text) => Number(/"child-pid": *(\d+)/.exec(text)?.[1]))
    : null
  const output = readOutput(stdout, mark, launch)
  const interruption = watchForInterruption(launch)
  let ending: Execution['ending'] = 'exited'
  let ready = false
  try {
    const greeted = new Promise<true>((resolve) => lifeline.once('data', () => resolve(true)))
    ready = await Promise.race([greeted, exited.then(() => false)])
    if (ready) {
      if (firstProcess) launch.onMounted?.(await firstProcess)
      script.end(launch.command)
      const finished = Promise.race([output.marked, exited]).then(() => 'exited' as const)
      ending = await Promise.race([finished, interruption.happened])
    }
  } finally {
    interruption.cancel()
    await endAll(child, await firstProcess, ending !== 'exited')
    await exited
    await output.drain()
    for (const pipe of child.stdio) pipe?.destroy()
  }
  if (child.pid) await launch.onEnded?.(child.pid)
  if (!ready) throw couldNotStart(await complaints)
  const exitCode = ending === 'exited' ? (output.status() ?? statusOf(child)) : null
  return { ending, exitCode, output: output.text(), durationMs: Math.round(performance.now() - started) }
}

type Pipes = [null, Readable, Readable, Duplex, Duplex, Readable | null]

/** A sandbox's processes all die with its first, and bubblewrap exits only when they have. */
async function endAll(child: ChildProcess, firstProcess: number | null, interrupted: boolean) {
  const running = child.exitCode === null && child.signalCode === null
  if (firstProcess === null && child.pid !== undefined)
    await endProcessTree(child.pid, running && interrupted)
  else if (running && firstProcess) killQuietly(firstProcess)
  else child.kill('SIGKILL')
}

const statusOf = ({ exitCode, signalCode }: ChildProcess) =>
  exitCode ?? 128 + constants.signals[signalCode ?? 'SIGKILL']

function watchForInterruption({ timeoutMs, signal }: Launch) {
  let cancel = () => {}
  const happened = new Promise<'timed-out' | 'stopped'>((resolve) => {
    const stop = () => resolve('stopped')
    const timer = setTimeout(() => resolve('timed-out'), Math.min(timeoutMs, 2 ** 31 - 1))
    if (signal?.aborted) stop()
    signal?.addEventListener('abort', stop)
    cancel = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', stop)
    }
  })
  return { happened, cancel }
}

function readAll(stream: Readable): Promise<string> {
  let text = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk
  })
  return new Promise((resolve) => stream.on('close', () => resolve(text)))
}

const couldNotStart = (complaint: string) =>
  new AnabranchError(
    'command-not-started',
    `The command could not start: ${complaint.trim() || 'no reason given'}`,
    {
      hint: 'Run `anabranch doctor` to check the set-up.',
      kind: 'unavailable',
    },
  )
