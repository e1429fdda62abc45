import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join, relative } from 'node:path'
import { createInterface } from 'node:readline'
import type { Context } from '../api/context.ts'
import { couldNotStart, readAll, spawnSandbox } from '../shell/execute.ts'
import { SPARE_AFTER_MS, spareShell } from '../shell/spare.ts'
import { serverPath, systemProgram } from '../shell/variables.ts'
import { type PrivateNetwork, privateNetwork } from './network.ts'

/** What a checkout's sandboxes share: a network, and the mounts that they bind. Nothing of a branch's runs in it directly. */
export interface Namespace {
  readonly network: PrivateNetwork
  /** The start of a command line that runs a program there. */
  enter(withNetwork: boolean): [string, ...string[]]
  /** Mounts an overlay at `merged` in a scratch folder, and returns the path by which this process reaches it. */
  mountOverlay(folder: string, options: string): Promise<string>
  spawn: typeof spawnSandbox
  /** Soon does `spawn` ahead, as it was last called, so that the next checkout's first command need not wait for it. */
  spawnAhead(): void
  isAlive(): boolean
  close(): Promise<void>
}

// It holds the namespaces until its input ends, and answers each request with one line: its folder, and any error.
// Mounts run side by side, and `jobs` lets the shell forget those that have ended.
const HOLDER = `
echo pid $$
set -f
while read -r folder options; do
  echo "$folder" $(cd "./$folder" 2>&1 && exec mount -n -t overlay -o "$options" overlay merged 2>&1) &
  jobs >/dev/null
done
wait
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
    env: serverPath(),
    detached: true,
  })
  await once(child, 'spawn')
  child.stdin.on('error', () => child.stdin.destroy())
  const exited = once(child, 'exit')
  const errorOutput = readAll(child.stderr)
  const isAlive = () => child.exitCode === null && child.signalCode === null
  /** By the first word of the line that each waits for. Null says that the holder has ended. */
  const asked = new Map<string, (answer: string | null) => void>()
  createInterface({ input: child.stdout }).on('line', (line) => {
    const [subject = '', ...words] = line.split(' ')
    asked.get(subject)?.(words.join(' '))
  })
  child.on('exit', () => {
    for (const answer of asked.values()) answer(null)
  })

  async function answerTo(subject: string): Promise<string> {
    const answer = isAlive()
      ? await new Promise<string | null>((resolve) => asked.set(subject, resolve))
      : null
    asked.delete(subject)
    if (answer === null) throw couldNotStart(await errorOutput)
    return answer
  }

  const pid = Number(await answerTo('pid'))
  const spare = spareShell()
  let last: Parameters<typeof spawnSandbox> | undefined
  let spareTimer: NodeJS.Timeout | undefined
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
    async mountOverlay(folder, options) {
      const name = relative(scratch, folder)
      child.stdin.write(`${name} ${options}\n`)
      const failure = await answerTo(name)
      if (failure !== '') throw couldNotStart(`the overlay was not mounted (${failure})`)
      return `/proc/${pid}/root${join(folder, 'merged')}`
    },
    async spawn(...request) {
      clearTimeout(spareTimer)
      last = request
      return (await spare.take(request)) ?? spawnSandbox(...request)
    },
    spawnAhead() {
      const request = last
      clearTimeout(spareTimer)
      if (request)
        spareTimer = setTimeout(
          () => spare.fill(request, () => spawnSandbox(...request)),
          SPARE_AFTER_MS,
        ).unref()
    },
    isAlive,
    async close() {
      clearTimeout(spareTimer)
      await spare.discard()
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
      if (idle.length >= MAX_IDLE || !namespace.isAlive() || !namespace.network.reset())
        return namespace.close()
      idle.push(namespace)
      namespace.spawnAhead()
    },
    close: async () => void (await Promise.all(idle.splice(0).map((namespace) => namespace.close()))),
  }
}
