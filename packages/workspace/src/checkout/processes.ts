import { AnabranchError } from '@anabranch/core'
import type { Checkout, Program } from '../api/checkout.ts'
import { type Execution, execute, NOT_STARTED, type SpawnOptions } from '../shell/execute.ts'
import { endProcessTree, type ProcessTree, pauseProcessTrees } from '../shell/process-tree.ts'
import { startProgram } from '../shell/program.ts'
import { spareShell } from '../shell/spare.ts'
import type { StartCommand } from './services.ts'
import type { Slots } from './slots.ts'

export type ProcessKind = 'command' | 'service' | 'program'

interface Running {
  readonly kind: ProcessKind
  /** Null for what a snapshot does not pause. */
  readonly processTree: ProcessTree | null
  kill(): Promise<unknown>
}

interface Dependencies {
  readonly slots: Slots
  /** Runs `work` under the checkout's lock. */
  locked<T>(work: () => Promise<T>): Promise<T>
  /** Makes the files ready for a new process. */
  prepare(options: Omit<Program, 'argv'>, signal?: AbortSignal): Promise<SpawnOptions>
  /** Marks the checkout as busy until the result is called. */
  hold(): () => void
}

export function checkCommand(command: string) {
  if (!command.includes('\0')) return
  throw new AnabranchError('invalid-command', 'A command cannot hold a NUL character.', {
    hint: "Write it as an escape, as in printf '\\0'.",
  })
}

/** Starts, pauses and ends the processes of one checkout. */
export function checkoutProcesses({ slots, locked, prepare, hold }: Dependencies) {
  /** A sandbox that is set up for the next command. It must be discarded before the mounts under it change. */
  const spare = spareShell()
  const running = new Set<Running>()
  /** A program's last children may die a moment after it does. */
  let mayLinger = false

  function track(entry: Running, done: Promise<unknown>) {
    const release = entry.kind === 'service' ? undefined : hold()
    const forget = () => {
      running.delete(entry)
      release?.()
    }
    running.add(entry)
    done.then(forget, forget)
  }

  const startCommand: StartCommand = (command) =>
    locked(async () => {
      checkCommand(command.command)
      const spawnOptions = await prepare({}, command.signal)
      const stopping = new AbortController()
      const signal = AbortSignal.any([stopping.signal, ...(command.signal ? [command.signal] : [])])
      let onStarted: (processTree: ProcessTree) => void = () => {}
      const started = new Promise<ProcessTree>((resolve) => (onStarted = resolve))
      const done = execute({ ...command, ...spawnOptions, signal, onStarted }, await spare.take(spawnOptions))
      const processTree = await Promise.race([started, done.then(() => undefined)])
      const kill = async () => {
        stopping.abort()
        // Whatever it would still write is thrown away, so it gets no time to.
        if (processTree && command.graceMs) await endProcessTree(processTree.leader, true)
        await Promise.allSettled([done])
      }
      if (processTree) track({ kind: command.streamed ? 'service' : 'command', processTree, kill }, done)
      return { processTree, done }
    })

  /** The timeout counts from the start. A command with none is a server, and takes no slot. */
  async function runInSlot(command: Parameters<Checkout['exec']>[0]): Promise<Execution> {
    const bounded = Number.isFinite(command.timeoutMs)
    const slot = bounded ? await slots.take(command.signal, command.onQueued).finally(hold()) : undefined
    if (slot === null) return NOT_STARTED
    try {
      const { processTree, done } = await startCommand(command)
      if (processTree) slot?.watch(processTree)
      return await done
    } finally {
      slot?.release()
    }
  }

  const spawn: Checkout['spawn'] = ({ argv, ...options }) =>
    locked(async () => {
      const process = await startProgram(await prepare(options), argv)
      const ended = process.exited.then(() => (mayLinger = true))
      track({ kind: 'program', processTree: null, kill: () => process.kill().then(() => ended) }, ended)
      return process
    })

  return {
    spare,
    startCommand,
    runInSlot,
    spawn,
    count: () => running.size,
    runs: (kind: ProcessKind) => [...running].some((entry) => entry.kind === kind),

    /** Whether no process can still write. A program that has ended since the last call counts as one that can. */
    takeQuiet(): boolean {
      const quiet = running.size === 0 && !mayLinger
      mayLinger = false
      return quiet
    },

    async paused<T>(work: () => Promise<T>): Promise<T> {
      const resume = await pauseProcessTrees([...running].flatMap(({ processTree }) => processTree ?? []))
      return work().finally(resume)
    },

    async end(spared?: ProcessKind) {
      await spare.discard()
      await Promise.all([...running].map(({ kind, kill }) => kind === spared || kill()))
    },
  }
}
