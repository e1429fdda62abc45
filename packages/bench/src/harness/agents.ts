import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { call } from '@anabranch/testkit'

const CODEX = ['exec', '--skip-git-repo-check', '--dangerously-bypass-approvals-and-sandbox']

/** How each agent's model asks for a command. */
export const SHELLS = {
  builtin: (command: string) => call('bash', { command }),
  'claude-code': (command: string) => call('Bash', { command }),
  codex: (cmd: string) => call('exec_command', { cmd, login: false, yield_time_ms: 30_000 }),
}

/** What goes before the prompt, for a program to work without asking and then exit. */
export const UNATTENDED = { 'claude-code': ['--allowedTools=Bash', '-p'], codex: CODEX }

export function runProgram(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const running = promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })
  running.child.stdin?.end()
  return running
}
