import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type Duplex, PassThrough, type Readable, type Writable } from 'node:stream'
import type { Process } from '../api/checkout.ts'
import { swapInText } from '../disk/path-swap.ts'
import {
  couldNotStart,
  encodeLayout,
  readAll,
  type SpawnOptions,
  statusOf,
  WATCH_LIFELINE,
} from './execute.ts'
import { endProcessTree } from './process-tree.ts'
import { serverPath } from './variables.ts'

const SUPERVISOR = `${WATCH_LIFELINE}\necho >&3\nexec "$@" 3<&-`

/** Starts a program with pipes. What it starts ends with it, and it ends with this process. */
export async function startProgram(spawnOptions: SpawnOptions, given: readonly string[]): Promise<Process> {
  const { inward, sandbox, folder, variables } = spawnOptions
  const argv = given.map((word) => (inward ? swapInText(word, inward) : word))
  const layout = sandbox && encodeLayout(sandbox.layout, variables)
  const confined = sandbox ? [...sandbox.start, '--args', '4'] : []
  const [program = '', ...args] = [...confined, '/bin/sh', '-c', SUPERVISOR, 'sh', ...argv]
  const child = spawn(program, args, {
    ...(sandbox ? { cwd: '/', env: serverPath() } : { cwd: folder, env: variables }),
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', sandbox ? 'pipe' : 'ignore'],
  })
  await once(child, 'spawn')
  const leader = child.pid as number
  const [stdin, stdout, stderr, lifeline, setUp] = child.stdio as unknown as [
    Writable,
    Readable,
    Readable,
    Duplex,
    Duplex | null,
  ]
  // Writing to a program that has ended is no fault: `exited` tells of that.
  for (const pipe of [stdin, lifeline, setUp]) pipe?.on('error', () => pipe.destroy())
  setUp?.end(layout).resume()
  // Node throws away what nobody is reading when a process exits, and the caller has had no chance yet.
  const output = [stdout, stderr].map((pipe) => pipe.pipe(new PassThrough())) as [PassThrough, PassThrough]
  const exited = once(child, 'exit').then(async () => {
    await endProcessTree(leader, false)
    await spawnOptions.onEnded?.(leader)
    return statusOf(child)
  })
  const greeted = await new Promise((resolve) =>
    lifeline.once('data', resolve).once('close', () => resolve(null)),
  )
  if (!greeted) throw couldNotStart(await readAll(output[1]))
  return {
    stdin,
    stdout: output[0],
    stderr: output[1],
    exited,
    async kill() {
      if (child.exitCode === null && child.signalCode === null) await endProcessTree(leader, true)
      await exited
    },
  }
}
