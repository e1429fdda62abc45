import { listProcesses, type Processes } from './process-tree.ts'

/** What macOS starts on its own account, as it does to index each file that a command writes. */
const SYSTEM_SERVICE = /^\/(System\/Library|usr\/libexec)\/(?!.*\b(Ruby|Python|Perl))/

/**
 * Whether a command that led the process group `leader` may have left a process running.
 *
 * A daemon can change its session, directory, variables and open files, but not its parentage: once the
 * command has ended, it hangs from process 1 or from another ancestor of this process. So every process
 * that has appeared there counts. One that is somebody else's gives a false alarm.
 */
export function hasStrays(before: Processes, after: Processes, leader: number, self = process.pid): boolean {
  const adopters = new Set([1])
  for (let pid = before.get(self)?.parent; pid && !adopters.has(pid); pid = before.get(pid)?.parent)
    adopters.add(pid)
  return [...after].some(([pid, { parent, group, program }]) => {
    if (before.has(pid) || group === leader || SYSTEM_SERVICE.test(program)) return false
    // Its parent may have been killed a moment ago, with the command's group.
    return adopters.has(parent) || (parent !== 0 && !after.has(parent)) || after.get(parent)?.group === leader
  })
}

/** Of a process that was there before a command little but its id matters, so it is not read again. */
let known: Processes | undefined

/** Cheaper than `listProcesses`, but a process that has been seen before may have another parent by now. */
export const listProcessesQuickly = () => listProcesses(known)

/** Call it before a command, and its result after the command's group was killed. Where nothing can be told, that says true. */
export async function watchForStrays(): Promise<(leader: number) => Promise<boolean>> {
  const before = await listProcesses(known)
  known = before
  return async (leader) => before.size === 0 || hasStrays(before, await listProcesses(before), leader)
}
