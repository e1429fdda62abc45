import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { systemCode } from '@anabranch/core'
import { namesIn } from '../disk/entries.ts'
import { systemProgram } from './variables.ts'

/** Kills a process, or a group given as a negative number, unless it has gone already. */
export function killQuietly(pid: number) {
  try {
    process.kill(pid, 'SIGKILL')
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (systemCode(error) !== 'ESRCH' && systemCode(error) !== 'EPERM') throw error
  }
}

/** The living processes by id. */
export type Processes = ReadonlyMap<number, { parent: number; group: number; program: string }>

/** Empty where there is no `ps`. */
export function processesFromPs(): Promise<Processes> {
  const columns = ['pid=', 'ppid=', 'pgid=', 'state=', 'comm='].flatMap((column) => ['-o', column])
  return new Promise((resolve) => {
    execFile(systemProgram('ps'), ['-A', ...columns], { maxBuffer: 2 ** 26 }, (_error, table) => {
      const rows = [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)]
      const entries = rows.map(
        ([, pid, parent, group, program = '']) =>
          [Number(pid), { parent: Number(parent), group: Number(group), program }] as const,
      )
      resolve(new Map(entries))
    })
  })
}

function processFromProc(pid: number) {
  try {
    const [, program = '', parent, group] =
      /\((.*)\) [^ZX] (\d+) (\d+) /s.exec(readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? []
    return group ? { parent: Number(parent), group: Number(group), program } : undefined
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

/** Ends a process group. With `search`, also the descendants that have moved to groups of their own. */
export async function endProcessTree(leader: number, search: boolean) {
  const processes: Processes = search ? await listProcesses() : new Map()
  const family = new Set([leader])
  const groups = new Set([leader])
  for (const member of family) {
    for (const [pid, { parent, group }] of processes) {
      if (parent !== member && group !== member) continue
      family.add(pid)
      if (pid === group) groups.add(group)
    }
  }
  for (const group of groups) killQuietly(-group)
}
