import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readlinkSync } from 'node:fs'
import { constants } from 'node:os'
import type { Duplex, Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { AnabranchError } from '@anabranch/core'
import type { Command, CommandOutcome } from '../api/types.ts'
import { ifVisible, namesIn, statOf } from '../disk/entries.ts'
import { type PathSwap, swapInText } from '../disk/path-swap.ts'
import { randomName } from '../disk/paths.ts'
import { readOutput } from './output.ts'
import { descendantsOf, endProcessTree, killQuietly, listMembers, type ProcessTree } from './process-tree.ts'
import { listProcessesQuickly } from './strays.ts'
import { findShell, serverPath, systemProgram, type Variables } from './variables.ts'

export interface Execution extends Pick<CommandOutcome, 'ending' | 'exitCode' | 'output' | 'durationMs'> {
  /** It exited and left processes behind, which were then ended. */
  readonly leftRunning?: boolean
}

export const NOT_STARTED: Execution = { ending: 'stopped', exitCode: null, output: '', durationMs: 0 }

/** Where a process starts, and with what. */
export interface SpawnOptions {
  readonly folder: string
  readonly variables: Variables
  readonly sandbox?: {
    /** The command line that starts bubblewrap. */
    readonly start: readonly string[]
    /** Its arguments for what the process sees. */
    readonly layout: readonly string[]
    /** Stands in for `spawnSandbox`, and may have called it ahead. */
    spawn?(start: readonly string[], shell: string): Promise<Shell>
  }
  /** Applied to a command. */
  readonly inward?: PathSwap
  /** Applied to its output. */
  readonly swap?: PathSwap
  /** Called with the process group, once that has been killed. */
  onEnded?(leader: number): Promise<void>
}

export interface Launch extends SpawnOptions, Pick<Command, 'command' | 'timeoutMs' | 'signal' | 'onOutput'> {
  /** See `readOutput`. */
  readonly streamed?: boolean
  /** When it is interrupted, it gets SIGTERM and this long to exit. */
  readonly graceMs?: number
  onStarted?(processTree: ProcessTree): void
}

/** Descriptor 3 is a lifeline: it closes when the server dies, and the process group follows. */
export const WATCH_LIFELINE = '{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 4<&- &'

// Descriptor 4 brings the command, which may be too long for an argument.
// `cat` gives the command a true pipe; Node's are sockets, through which /dev/stdout cannot be opened.
// The end mark says that all output has come, though a background process may still hold the pipe.
const SUPERVISOR = `
trap '' TERM
${WATCH_LIFELINE}
echo $! >&3
{
  (trap - TERM; exec "$1" -c 'eval "$(command -p cat <&4)" 4<&-' bash 3<&-)
  printf '%s%03d' "$2" "$?"
  read -r _ <&3
} 2>&1 </dev/null | exec "$3"
`

/** The supervisor's shell, the lifeline's watcher, and both ends of the pipe. */
const SUPERVISING = 4

/** A process that the command has just killed needs a moment to go. */
const EXIT_WAIT_MS = 100

export type Shell = Awaited<ReturnType<typeof spawnShell>>

/** What bubblewrap reads for `--args`. Variables go this way, so that only what runs in the sandbox has them. */
export function encodeLayout(layout: readonly string[], variables: Variables): string {
  const args = [...layout, ...Object.entries(variables).flatMap((pair) => ['--setenv', ...pair])]
  // A NUL ends an argument, so what followed it would be an option of the sandbox.
  if (args.some((arg) => arg.includes('\0')))
    throw couldNotStart('a variable or a path holds a NUL character.')
  return `${args.join('\0')}\0`
}

/** Starts bubblewrap, which then waits for its layout on descriptor 6. */
export const spawnSandbox = (start: readonly string[], shell: string) =>
  spawnShell([...start, '--args', '6', '--'], shell, { cwd: '/', env: serverPath() })

/** A shell that waits for its one command. Most of a sandboxed command's cost is here, so one can be started ahead. */
export async function startShell({ sandbox, folder, variables }: SpawnOptions): Promise<Shell> {
  if (!sandbox) return spawnShell([], findShell(variables), { cwd: folder, env: variables })
  // Were `--info-fd` among the first arguments, a bubblewrap that waits as this process dies would die writing
  // to it, and leave its child waiting for ever.
  const layout = encodeLayout([...sandbox.layout, '--info-fd', '5'], variables)
  const shell = await (sandbox.spawn ?? spawnSandbox)(sandbox.start, findShell(variables))
  shell.layout?.end(layout)
  return shell
}

async function spawnShell(sandbox: readonly string[], shell: string, place: { cwd: string; env: Variables }) {
  const mark = `\u001e${randomName()}`
  const [program, ...args] = [
    ...sandbox,
    '/bin/sh',
    '-c',
    SUPERVISOR,
    'sh',
    shell,
    mark,
    systemProgram('cat'),
  ]
  const pipes = Array(sandbox.length > 0 ? 6 : 4).fill('pipe')
  const child = spawn(program, args, { ...place, detached: true, stdio: ['ignore', ...pipes] })
  await once(child, 'spawn')
  const [, stdout, stderr, lifeline, script, info, layout] = child.stdio as unknown as Pipes
  // The other end goes away whenever the command is ended, which is no fault.
  for (const pipe of [lifeline, script, layout]) pipe?.on('error', () => pipe.destroy())
  const exited = once(child, 'exit')
  const errorOutput = readAll(stderr)
  const firstProcess = info
    ? readAll(info).then((text) => Number(/"child-pid": *(\d+)/.exec(text)?.[1]))
    : null
  const greeted = new Promise<number>((resolve) => lifeline.once('data', (pid) => resolve(Number(pid))))
  return {
    ...{ child, mark, stdout, script, layout, exited, errorOutput, firstProcess, greeted },
    isAlive: () => child.exitCode === null && child.signalCode === null,
    async discard() {
      // Until it has its layout, bubblewrap has started nothing.
      if (layout && !layout.writableEnded) child.kill('SIGKILL')
      await endAll(child, await firstProcess, false)
      await exited
      for (const pipe of child.stdio) pipe?.destroy()
    },
  }
}

/** Runs a command to its end, and then ends every process that it left. `spare` must have the same options. */
export async function execute(launch: Launch, spare?: Shell): Promise<Execution> {
  const { signal, inward, graceMs } = launch
  if (signal?.aborted) {
    await spare?.discard()
    return NOT_STARTED
  }
  const started = performance.now()
  const { child, mark, stdout, script, exited, errorOutput, firstProcess, greeted } =
    spare ?? (await startShell(launch))
  const leader = child.pid as number
  const output = readOutput(stdout, mark, launch)
  const interruption = watchForInterruption(launch)
  let ending: Execution['ending'] = 'exited'
  let watcher: number | null = null
  let leftRunning = false
  try {
    watcher = await Promise.race([greeted, exited.then(() => null)])
    if (watcher !== null) {
      const first = await firstProcess
      const processTree = { leader, spared: [leader, first ?? watcher] }
      script.end(inward ? swapInText(launch.command, inward) : launch.command)
      launch.onStarted?.(processTree)
      const finished = Promise.race([output.marked, exited]).then(() => 'exited' as const)
      ending = await Promise.race([finished, interruption.happened])
      if (ending === 'exited') leftRunning = await stillRunsAfter(leader, first, EXIT_WAIT_MS)
      else if (graceMs) {
        for (const pid of await listMembers(processTree)) killQuietly(pid, 'SIGTERM')
        await stillRunsAfter(leader, first, graceMs)
      }
    }
  } finally {
    interruption.cancel()
    await endAll(child, await firstProcess, ending !== 'exited' || leftRunning)
    await exited
    await output.drain()
    for (const pipe of child.stdio) pipe?.destroy()
  }
  await launch.onEnded?.(leader)
  if (watcher === null) throw couldNotStart(await errorOutput)
  const exitCode = ending === 'exited' ? (output.status() ?? statusOf(child)) : null
  const durationMs = Math.round(performance.now() - started)
  return { ending, exitCode, output: output.text(), durationMs, leftRunning }
}

/** A sandbox's processes, but for its first. */
function countInSandbox(first: number): number {
  const proc = `/proc/${first}/root/proc`
  const pids = (ifVisible(() => namesIn(proc)) ?? []).map(Number).filter((pid) => pid > 1)
  if (!pids.includes(first)) return pids.length
  // In a pod, the sandbox may have been given the pod's own /proc.
  const namespaceOf = (pid: number) => ifVisible(() => readlinkSync(`${proc}/${pid}/ns/pid`))
  const [own, isShared] = [namespaceOf(first), statOf(proc)?.dev === statOf('/proc')?.dev]
  return pids.filter((pid) => !isShared || (pid !== first && namespaceOf(pid) === own)).length
}

/** Whether any process of the command itself is still there after so long. */
async function stillRunsAfter(leader: number, firstProcess: number | null, waitMs: number): Promise<boolean> {
  const deadline = performance.now() + waitMs
  const count = async () =>
    firstProcess === null
      ? descendantsOf(await listProcessesQuickly(), leader).length
      : countInSandbox(firstProcess)
  while ((await count()) > SUPERVISING) {
    if (performance.now() > deadline) return true
    await sleep(10)
  }
  return false
}

type Pipes = [null, Readable, Readable, Duplex, Duplex, Readable?, Duplex?]

/** A sandbox's processes all die with its first, and bubblewrap exits only when they have. */
async function endAll(child: ChildProcess, firstProcess: number | null, interrupted: boolean) {
  const running = child.exitCode === null && child.signalCode === null
  if (firstProcess === null && child.pid !== undefined)
    await endProcessTree(child.pid, running && interrupted)
  else if (running && firstProcess) killQuietly(firstProcess)
  else child.kill('SIGKILL')
}

export const statusOf = ({ exitCode, signalCode }: ChildProcess) =>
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

export function readAll(stream: Readable): Promise<string> {
  let text = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk
  })
  return new Promise((resolve) => stream.on('close', () => resolve(text)))
}

export const couldNotStart = (errorOutput: string) =>
  new AnabranchError(
    'command-not-started',
    `The command could not start: ${errorOutput.trim() || 'no reason given'}`,
    {
      hint: 'Run `anabranch doctor` to check the set-up.',
      kind: 'unavailable',
    },
  )
