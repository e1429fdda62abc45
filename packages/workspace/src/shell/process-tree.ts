import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { systemCode } from '@anabranch/core'
import { namesIn } from '../disk/entries.ts'
import { systemProgram } from './variables.ts'

/** Signals a process, or a group given as a negative number, unless it has gone already. */
export function killQuietly(pid: number, signal: NodeJS.Signals = 'SIGKILL') {
  try {
    process.kill(pid, signal)
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (systemCode(error) !== 'ESRCH' && systemCode(error) !== 'EPERM') throw error
  }
}

/** The living processes by id. */
export type Processes = ReadonlyMap<
  number,
  { parent: number; group: number; program: string; state: string | undefined }
>

/** Empty where there is no `ps`. */
export function processesFromPs(): Promise<Processes> {
  const columns = ['pid=', 'ppid=', 'pgid=', 'state=', 'comm='].flatMap((column) => ['-o', column])
  return new Promise((resolve) => {
    execFile(systemProgram('ps'), ['-A', ...columns], { maxBuffer: 2 ** 26 }, (_error, table) => {
      const rows = [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s])\S* +(.*)$/gm)]
      const entries = rows.map(
        ([, pid, parent, group, state, program = '']) =>
          [Number(pid), { parent: Number(parent), group: Number(group), program, state }] as const,
      )
      resolve(new Map(entries))
    })
  })
}

function processFromProc(pid: number) {
  try {
    const [, program = '', state, parent, group] =
      /\((.*)\) ([^ZX]) (\d+) (\d+) /s.exec(readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? []
    return group ? { parent: Number(parent), group: Number(group), program, state } : undefined
  } catch {
    // It has ended since it was listed, or is another user's and hidden.
    return undefined
  }
}

const MAX_PASSES = 4

/** Many times faster than starting `ps`. What `known` says of a process is not read again. */
function processesFromProc(known?: Processes): Processes {
  const found = new Map<number, ReturnType<typeof processFromProc>>()
  // A process may start another and end between being listed and being read.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const pids = namesIn('/proc')
      .map(Number)
      .filter((pid) => pid > 0 && !found.has(pid))
    for (const pid of pids) found.set(pid, known?.get(pid) ?? processFromProc(pid))
    if (pids.length === 0) break
  }
  return new Map([...found].flatMap(([pid, entry]) => (entry ? [[pid, entry] as const] : [])))
}

export const listProcesses = async (known?: Processes) =>
  process.platform === 'linux' ? processesFromProc(known) : processesFromPs()

/** A group's leader, its members and their descendants, as far as they are alive. */
export function descendantsOf(processes: Processes, leader: number): number[] {
  const tree = new Set([leader])
  for (const member of tree) {
    for (const [pid, { parent, group }] of processes) if (parent === member || group === member) tree.add(pid)
  }
  return [...tree].filter((pid) => processes.has(pid))
}

/** Ends a process group. With `search`, also the descendants that have moved to groups of their own. */
export async function endProcessTree(leader: number, search: boolean) {
  const processes: Processes = search ? await listProcesses() : new Map()
  const groups = descendantsOf(processes, leader).filter((pid) => processes.get(pid)?.group === pid)
  for (const group of new Set([leader, ...groups])) killQuietly(-group)
}

/** A process tree whose supervising processes are `spared`, so that they can still end it if this process dies. */
export interface ProcessTree {
  readonly leader: number
  readonly spared: readonly number[]
}

const membersOf = (processes: Processes, { leader, spared }: ProcessTree) =>
  descendantsOf(processes, leader).filter((pid) => !spared.includes(pid))

/** Long enough for one snapshot, and too short for an id to be given out again. */
const RECENT_MS = 1000

let recent: { at: number; processes: Processes } | undefined

/** Reads these trees afresh. Only a new process can join one, so a recent listing will do for the other processes. */
async function listAround(trees: readonly ProcessTree[]): Promise<Processes> {
  const last = recent && performance.now() - recent.at < RECENT_MS ? recent.processes : new Map()
  const others = new Map(last)
  for (const { leader } of trees) for (const pid of descendantsOf(last, leader)) others.delete(pid)
  const processes = await listProcesses(others)
  recent = { at: performance.now(), processes }
  return processes
}

export const listMembers = async (tree: ProcessTree) => membersOf(await listAround([tree]), tree)

/** Whether any of them is running, or waiting for the disk. */
export async function isAtWork(tree: ProcessTree): Promise<boolean> {
  const processes = await listAround([tree])
  return membersOf(processes, tree).some((pid) => /[RDU]/.test(processes.get(pid)?.state ?? ''))
}

/** A process that waits for the disk, or for a child that is stopped before its `exec`, may not stop at all. */
const LONGEST_PAUSE_WAIT_MS = 500

/** Stops every process of these trees, and returns a function that lets them go on. */
export async function pauseProcessTrees(trees: readonly ProcessTree[]): Promise<() => void> {
  const paused = new Set<number>()
  const deadline = performance.now() + LONGEST_PAUSE_WAIT_MS
  while (trees.length > 0 && performance.now() < deadline) {
    const processes = await listAround(trees)
    const moving = trees
      .flatMap((tree) => membersOf(processes, tree))
      .filter((pid) => !/^[Tt]/.test(processes.get(pid)?.state ?? ''))
    if (moving.length === 0) break
    if (moving.every((pid) => paused.has(pid))) await sleep(1)
    for (const pid of moving) {
      paused.add(pid)
      killQuietly(pid, 'SIGSTOP')
    }
  }
  // Children first, so that no shell finds its job stopped.
  return () => {
    for (const pid of [...paused].reverse()) killQuietly(pid, 'SIGCONT')
  }
}
