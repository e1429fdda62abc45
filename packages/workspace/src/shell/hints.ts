import type { Execution } from './execute.ts'

interface Circumstances {
  readonly sandboxed: boolean
  readonly overlay: boolean
  readonly network: boolean
}

const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|network is unreachable|could(?: not|n't) resolve|unable to resolve host|failure in name resolution|name or service not known|failed to lookup address|dns error|no such host|fetch failed|failed to connect to|couldn't connect to|ECONNREFUSED|connection refused/i

const SEARCHED = 100_000

/** Explains the failures that come from where a command ran, not from what it did. */
export function hintsFor(
  { output, exitCode, leftRunning }: Execution,
  { sandboxed, overlay, network }: Circumstances,
): string[] {
  const end = output.slice(-SEARCHED)
  const hints: string[] = []
  // `curl … | tail` exits with 0, so a plain failure to resolve a name counts whatever the status.
  const offline =
    exitCode === 0 ? /could not resolve host|EAI_AGAIN|ENETUNREACH|failure in name resolution/i : NO_NETWORK
  if (sandboxed && !network && offline.test(end)) {
    hints.push(
      'The network is off for this branch, but for allowed hosts through $HTTPS_PROXY. The user can allow all of it with --network, or in the explorer with "Change the budget, check or network".',
    )
  }
  if (overlay && /invalid cross-device link|EXDEV/i.test(end)) {
    hints.push(
      'A directory from before this command cannot be renamed in one call here. Use `mv`, and then `git add -A` in place of `git mv`.',
    )
  }
  if (sandboxed && exitCode !== 0 && /read-only file system|EROFS/i.test(end)) {
    hints.push(
      'Only the project, /tmp and the home folder can be written here. Install into the project, not globally.',
    )
  }
  if (/smudge filter \S+ failed/.test(end)) {
    hints.push(
      'Git removes a file before its smudge filter runs, so that file is now missing and counts as deleted. Put it back, or tell the user that it is missing.',
    )
  }
  if (leftRunning) {
    hints.push(
      'The command left a process running, which was ended with it. To keep a server running, start it as a service: `background: true` in the bash tool, without `&`.',
    )
  }
  return hints
}
