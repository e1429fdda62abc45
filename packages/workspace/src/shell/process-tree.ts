import { execFile } from 'node:child_process'
import { systemCode } from '@anabranch/core'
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

/** Where there is no `ps` this is empty, and only the group is ended. */
function listProcesses(): Promise<number[][]> {
  return new Promise((resolve) => {
    execFile(systemProgram('ps'), ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], (_error, table) =>
      resolve(table.split('\n').map((row) => row.trim().split(/\s+/).map(Number))),
    )
  })
}

/** Ends a process group. With `search`, also the descendants that have moved to groups of their own. */
export async function endProcessTree(leader: number, search: boolean) {
  const processes = search ? await listProcesses() : []
  const family = new Set([leader])
  const groups = new Set([leader])
  for (const member of family) {
    for (const [pid, parent, group] of processes) {
      if (!pid || (parent !== member && group !== member)) continue
      family.add(pid)
      if (pid === group) groups.add(group)
    }
  }
  for (const group of groups) killQuietly(-group)
}
