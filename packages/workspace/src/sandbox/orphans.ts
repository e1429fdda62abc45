import { readFile } from 'node:fs/promises'
import { WATCH_LIFELINE } from '../shell/execute.ts'
import { killQuietly, listProcesses } from '../shell/process-tree.ts'

/**
 * Ends the sandboxes that a killed server was just starting. If bubblewrap dies in its first milliseconds, its
 * child waits for it for ever, and keeps the mounts. Each bubblewrap of ours leads a process group.
 */
export async function endOrphanedSandboxes() {
  const processes = await listProcesses()
  for (const [pid, { group }] of processes) {
    if (group === 0 || processes.has(group)) continue
    // It may have ended since it was listed.
    const commandLine = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')
    if (commandLine.includes('\0--die-with-parent\0') && commandLine.includes(WATCH_LIFELINE))
      killQuietly(pid)
  }
}
