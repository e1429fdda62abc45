import { execFileSync } from 'node:child_process'

/** The living processes. A name is an id with its command line, since ids are used again. */
export function processes() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
  return [...rows.matchAll(/^ *(\d+) +(\d+) +[^Z ]+ +(.*)$/gm)].map(([, pid, parent, args]) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: `${pid} ${args}`,
  }))
}

export function descendantsOf(ancestor: number, all = processes()): string[] {
  return all
    .filter(({ parent }) => parent === ancestor)
    .flatMap(({ pid, name }) => [name, ...descendantsOf(pid, all)])
}
