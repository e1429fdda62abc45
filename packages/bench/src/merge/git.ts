import { spawnSync } from 'node:child_process'

/** Timed by the shell, to the millisecond: starting a process from a large Node one costs more than git's merge. */
export function timeGit(cwd: string, ...args: string[]): { ms: number; clean: boolean; output: Buffer } {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', TIMEFORMAT: '%3R' }
  const { status, stdout, stderr } = spawnSync('bash', ['--norc', '-c', 'time git "$@"', 'bash', ...args], {
    cwd,
    env,
    maxBuffer: 2 ** 28,
  })
  const ms = 1000 * Number.parseFloat(String(stderr))
  if (Number.isNaN(ms)) throw new Error(`git ${args.join(' ')} failed: ${stderr}`)
  return { ms, clean: status === 0, output: stdout }
}
