import type { Service } from './api/services.ts'

/** A service's state in a few words, as in "port 5432" or "exit 1". */
export function describeService({ status, ports, exitCode }: Service): string {
  if (status === 'running' && ports.length > 0) return `port ${ports.join(', ')}`
  return status === 'exited' && exitCode !== null ? `exit ${exitCode}` : status
}
