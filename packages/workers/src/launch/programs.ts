import { execFile } from 'node:child_process'
import { AnabranchError, systemCode } from '@anabranch/core'

export type Argv = readonly [string, ...string[]]

export type ProcessEnv = NodeJS.ProcessEnv

/** The end of what a program printed, on one line. */
export const outputTail = (text: string) => text.trim().split('\n').slice(-3).join(' ').slice(-600)

export const notStarted = (reason: string, hint: string) =>
  new AnabranchError('worker-not-started', `The worker could not start: ${reason.replace(/\.?$/, '.')}`, {
    hint,
    kind: 'unavailable',
  })

/** A program's output. It rejects with the program's error output. */
export function outputOf(
  [program, ...args]: Argv,
  {
    input = '',
    timeout = 60_000,
    ...options
  }: { env: ProcessEnv; input?: string; timeout?: number; signal?: AbortSignal },
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const settings = { ...options, timeout, cwd: '/', encoding: 'buffer', maxBuffer: 500_000_000 } as const
    const { stdin } = execFile(program, args, settings, (error, stdout, stderr) => {
      if (!error) return resolve(stdout)
      const otherwise =
        systemCode(error) === 'ENOENT' ? 'is not installed' : error.killed ? 'did not answer' : 'failed'
      reject(new Error(outputTail(stderr.toString()) || `${program} ${otherwise}`))
    })
    stdin?.on('error', () => stdin.destroy()).end(input)
  })
}
