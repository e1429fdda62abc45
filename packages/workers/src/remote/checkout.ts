import { randomUUID } from 'node:crypto'
import { AnabranchError, type Files, type Notice } from '@anabranch/core'
import {
  type Access,
  type Checkout,
  keyOfFiles,
  type Process,
  type Program,
  sameFiles,
} from '@anabranch/workspace'
import { isWorkerLost } from '../wire/peer.ts'
import type { Reply } from '../wire/replies.ts'
import type { Provisioned, ProvisionedWorker } from './provision.ts'
import { portable, type Worker } from './worker.ts'

export interface CheckoutState extends Reply<'checkout'> {
  files: Files
  access: Access
  /** Makes files ready on this worker. */
  provision(files: Files): Promise<Provisioned>
  /** Keeps the branch's requests in order, since each may first have to send its files. */
  inOrder<T>(work: () => Promise<T>): Promise<T>
}

export type RemoteCheckout = ReturnType<typeof remoteCheckout>

/** A killed program's status. */
const KILLED = 137

async function spawn(
  worker: Worker,
  checkout: number,
  { argv, variables, network, mounts = [] }: Program,
): Promise<Process> {
  if (mounts.length > 0) {
    throw new AnabranchError(
      'needs-local',
      'This needs programs of your own machine, and the branch runs on a worker.',
      {
        hint: 'Claude Code and Codex run only locally. Start the branch without --image, --workers and ANABRANCH_RUNNER=container.',
      },
    )
  }
  const stream = randomUUID()
  const open = (name: string) => worker.streams.open(`${stream}-${name}`)
  const [stdin, stdout, stderr] = [open('in'), open('out'), open('err')]
  await worker
    .call('spawn', { checkout, stream, argv, network, variables: variables && portable(variables) })
    .catch((error) => {
      for (const pipe of [stdin, stdout, stderr]) pipe.destroy()
      throw error
    })
  for (const pipe of [stdout, stderr]) pipe.end()
  stdin.on('error', () => stdin.destroy())
  const killing = new AbortController()
  const exited = worker
    .call('exited', { stream }, { signal: killing.signal })
    .catch(() => KILLED)
    .finally(() => stdin.destroy())
  async function kill() {
    killing.abort()
    await exited
  }
  return { stdin, stdout, stderr, exited, kill }
}

/** A checkout on a worker. */
export function remoteCheckout(worker: ProvisionedWorker, state: CheckoutState, onClosed: () => void) {
  const checkout = state.id
  const taken = new Set<string>()
  const notices: Notice[] = []
  const sent = new Map<string, number>()
  let isOpen = true
  let resolveClosed = () => {}

  function markClosed() {
    if (isOpen) onClosed()
    isOpen = false
    resolveClosed()
  }
  worker.call('closed', { checkout }).then(markClosed, markClosed)

  function show(files: Files) {
    if (!sameFiles(state.files, files)) taken.clear()
    state.files = files
  }

  function took(files: Files) {
    state.files = files
    taken.add(keyOfFiles(files))
  }

  /** A worker is not told what to hide. So a log is masked whole, which also catches a secret that two reads would split. */
  async function read(name: string, after?: number) {
    const { mask } = state.access
    if (!mask) return worker.call('readService', { checkout, name, after })
    const { text, skipped } = await worker.call('readService', { checkout, name, after: 0 })
    let masked = ''
    const stream = mask.stream((part) => {
      masked += part
    })
    stream.write(text)
    const services = await worker.call('listServices', { checkout })
    const service = services.find((each) => each.name === name)
    if (service?.status !== 'running') stream.end()
    const key = `${name} ${service?.startedAt}`
    const [from, cursor] = [after ?? sent.get(key) ?? 0, skipped + masked.length]
    if (after === undefined) sent.set(key, cursor)
    return { text: masked.slice(Math.max(from - skipped, 0)), cursor, skipped: Math.max(skipped - from, 0) }
  }

  const api: Checkout = {
    get folder() {
      return state.folder
    },
    root: null,
    get port() {
      return state.port
    },
    get files() {
      return state.files
    },
    closed: new Promise((resolve) => (resolveClosed = resolve)),
    services: {
      list: async () => (isOpen ? [...(await worker.call('listServices', { checkout }))] : []),
      start(command, name) {
        worker.serviceCommands.add(command)
        return worker.call('startService', { checkout, command, name })
      },
      read,
      wait: (name, { signal, ...until }) =>
        worker.call('waitForService', { checkout, name, until }, { signal }),
      stop: async (name) => void (await worker.call('stopService', { checkout, name })),
    },
    exec: ({ command, timeoutMs, signal, onOutput }) =>
      worker.call('exec', { checkout, command, timeoutMs }, { signal, onText: onOutput }),
    spawn: (program) => spawn(worker, checkout, program),
    mountProject: async () => null,
    snapshot: () =>
      state.inOrder(async () => {
        const snapshot = await worker.call('snapshot', { checkout })
        took(await worker.receive(snapshot.files, state.files))
        return { files: state.files, notices: [...notices.splice(0), ...snapshot.notices] }
      }),
    async sync(next) {
      // Compared before queueing, or syncing to the current files would undo a snapshot that is under way.
      if (sameFiles(state.files, next)) return
      const { synced } = await state.inOrder(async () => {
        const { files } = await state.provision(next)
        const sending = await worker.send(files)
        show(files)
        return { synced: worker.call('sync', { checkout, files: sending }) }
      })
      await synced
    },
    hasTaken: (files) => taken.has(keyOfFiles(files)),
    async connect(port) {
      const id = randomUUID()
      const stream = worker.streams.open(id)
      // As a socket does by default.
      stream.allowHalfOpen = false
      await worker.call('connect', { checkout, port, stream: id }).catch((error) => {
        stream.destroy()
        throw error
      })
      return stream
    },
    async close() {
      await worker.call('close', { checkout }).catch((error) => {
        if (!isWorkerLost(error)) throw error
      })
      markClosed()
    },
  }

  return { api, worker, state, notices, show, took, markClosed }
}
