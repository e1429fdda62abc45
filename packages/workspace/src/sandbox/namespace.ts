import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join, relative } from 'node:path'
import { createInterface } from 'node:readline'
import { queues } from '@anabranch/concurrency'
import type { Context } from '../api/context.ts'
import { couldNotStart, readAll } from '../shell/execute.ts'
import { SYSTEM_PATH, systemProgram } from '../shell/variables.ts'
import { type PrivateNetwork, privateNetwork } from './network.ts'

/** What a checkout's sandboxes share: a network, and the mounts that they bind. Nothing of a branch's runs in it directly. */
export interface Namespace {
  readonly network: PrivateNetwork
  /** The start of a command line that runs a program there. */
  enter(withNetwork: boolean): [string, ...string[]]
  /** Mounts an overlay at `merged` in a scratch folder, and returns the path by which this process reaches it. */
  mountOverlay(folder: string, options: string): Promise<string>
  isAlive(): boolean
  close(): Promise<void>
}

// It holds the namespaces until its input ends, and answers each request with one line: what went wrong, if anything.
const HOLDER = `
echo $$
set -f
while read -r folder options; do
  echo $(cd "./$folder" 2>&1 && exec mount -n -t overlay -o "$options" overlay merged 2>&1)
done
`

export async function openNamespace({ scratch }: Context, bubblewrap: string): Promise<Namespace> {
  const args = [
    ...[
      '--unshare-user',
      '--uid',
      '0',
      '--gid',
      '0',
      '--cap-add',
      'ALL',
      '--unshare-net',
      '--die-with-parent',
    ],
    ...['--dev-bind', '/', '/', '--chdir', scratch, '/bin/sh', '-c', HOLDER],
  ]
  const child = spawn(bubblewrap, args, {
    cwd: '/',
    env: { PATH: `${SYSTEM_PATH}:${process.env.PATH}` },
    detached: true,
  })
  await once(child, 'spawn')
  child.stdin.on('error', () => child.stdin.destroy())
  const exited = once(child, 'exit')
  const errorOutput = readAll(child.stderr)
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const inTurn = queues()

  async function answer(): Promise<string> {
    const { done, value } = await lines.next()
    if (done) throw couldNotStart(await errorOutput)
    return value
  }

  const pid = Number(await answer())
  const nsenter = [
    systemProgram('nsenter'),
    '--target',
    `${pid}`,
    '--user',
    '--preserve-credentials',
  ] as const
  const network = privateNetwork(pid, [...nsenter, '--net'])
  return {
    network,
    enter: (withNetwork) => [...nsenter, '--mount', ...(withNetwork ? ['--net'] : [])],
    mountOverlay: (folder, options) =>
      inTurn('', async () => {
        child.stdin.write(`${relative(scratch, folder)} ${options}\n`)
        const failure = await answer()
        if (failure !== '') throw couldNotStart(`the overlay was not mounted (${failure})`)
        return `/proc/${pid}/root${join(folder, 'merged')}`
      }),
    isAlive: () => child.exitCode === null && child.signalCode === null,
    async close() {
      network.close()
      child.stdin.end()
      await exited
    },
  }
}

const MAX_IDLE = 4

/** Keeps a few namespaces whose networks hold no trace of their last checkout, since each takes a while to set up. */
export function namespacePool(context: Context, bubblewrap: string) {
  const idle: Namespace[] = []
  return {
    async take(): Promise<Namespace> {
      for (let kept = idle.pop(); kept; kept = idle.pop()) {
        if (kept.isAlive()) return kept
        await kept.close()
      }
      return openNamespace(context, bubblewrap)
    },
    async giveBack(namespace: Namespace) {
      if (idle.length < MAX_IDLE && namespace.isAlive() && namespace.network.reset()) idle.push(namespace)
      else await namespace.close()
    },
    close: async () => void (await Promise.all(idle.splice(0).map((namespace) => namespace.close()))),
  }
}
