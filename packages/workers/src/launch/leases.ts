import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Argv, ProcessEnv } from './programs.ts'

const REMOVAL_MS = 30_000

export type Leases = ReturnType<typeof openLeases>

/**
 * Sees to it that no container or pod outlives this process, and that a volume's removal is not forgotten.
 * For each, a shell waits to remove it when a pipe from here closes, however that happens. If the shell
 * fails or is killed too, a file has the next server do it.
 */
export function openLeases(folder: string, env: ProcessEnv) {
  const leases = join(folder, 'leases')

  function watch(name: string, remove: Argv): () => Promise<void> {
    const janitor = spawn('/bin/sh', ['-c', 'read -r _; exec "$@"', 'sh', ...remove], {
      env,
      cwd: '/',
      detached: true,
      stdio: ['pipe', 'ignore', 'pipe'],
    })
    let complaint = ''
    janitor.stderr.on('data', (text) => {
      complaint += text
    })
    const exited = once(janitor, 'close')
    return async () => {
      janitor.stdin.on('error', () => janitor.stdin.destroy()).end()
      const patience = setTimeout(() => janitor.kill('SIGKILL'), REMOVAL_MS)
      const [status] = await exited.finally(() => clearTimeout(patience))
      if (status === 0 || /no such container|already in progress/i.test(complaint))
        rmSync(join(leases, name), { force: true })
      else console.error(`${name} was not removed, and the next start will try again: ${complaint.trim()}`)
    }
  }

  async function sweep(name: string) {
    const text = readFileSync(join(leases, name), 'utf8')
    // A lease is written before its worker is made.
    if (text.endsWith(']')) await watch(name, JSON.parse(text))()
    else rmSync(join(leases, name))
  }

  mkdirSync(leases, { recursive: true, mode: 0o700 })
  return {
    /** Resolves once what earlier servers left has been dealt with. */
    swept: Promise.all(readdirSync(leases).map(sweep)),
    /** Returns the function that removes it now. */
    take(name: string, remove: Argv) {
      writeFileSync(join(leases, name), JSON.stringify(remove))
      return watch(name, remove)
    },
  }
}
