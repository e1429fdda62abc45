import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { toAnabranchError } from '@anabranch/core'
import { type Limits, randomName } from '@anabranch/workspace'
import * as z from 'zod'
import { BOOT_COMMAND, boot } from '../launch/boot.ts'
import { kitFor } from '../launch/kit.ts'
import type { Launcher } from '../launch/launcher.ts'
import type { Leases } from '../launch/leases.ts'
import { notStarted, type ProcessEnv } from '../launch/programs.ts'
import { type CallOptions, openPeer, type Peer, workerLost } from '../wire/peer.ts'
import { REPLIES, type Reply } from '../wire/replies.ts'
import type { Method, Requests } from '../wire/requests.ts'
import { createStreams, join, type Streams } from '../wire/streams.ts'

export interface ConnectionOptions {
  /** The workers' part of the data folder. */
  readonly folder: string
  readonly env: ProcessEnv
  readonly leases: Leases
  readonly limits: Partial<Limits>
  /** A worker that says nothing for this long is lost. */
  readonly silenceMs: number
}

export interface Connection extends Reply<'open'>, Pick<Peer, 'closed' | 'isClosed'> {
  readonly streams: Streams
  call<M extends Method>(method: M, request: Requests[M], options?: CallOptions): Promise<Reply<M>>
  /** Lets the worker reach one of this machine's sockets, by the number that this returns. */
  allow(socket: string): number
  /** Gives up a worker for what it has sent, and returns the error to throw. */
  distrust(reason: string): Error
  /** Resolves once its container or pod has been removed. */
  stop(): Promise<void>
}

/** It includes pulling the image. */
const START_MS = 900_000
const EXIT_MS = 3000
const MAX_STREAMS = 5000

const dialSchema = z.object({ socket: z.int(), stream: z.uuid() })

async function connectOnce(
  { folder, env, leases, limits, silenceMs }: ConnectionOptions,
  launcher: Launcher,
  confinement: number,
  given: AbortSignal,
): Promise<Connection> {
  const signal = AbortSignal.any([given, AbortSignal.timeout(START_MS)])
  const name = `anabranch-${randomName()}`
  const { create, enter, remove } = launcher.launch(name, confinement)
  const release = leases.take(name, remove)
  let leave = release
  try {
    await create?.(signal)
    signal.throwIfAborted()
    const [program, ...args] = [...enter, ...BOOT_COMMAND]
    const child = spawn(program, args, { env, cwd: '/', detached: true })
    const exited = Promise.allSettled([once(child, 'exit')])
    let leaving: Promise<void> | undefined
    leave = () =>
      (leaving ??= (async () => {
        child.stdin.end()
        await Promise.race([exited, sleep(EXIT_MS, undefined, { ref: false })])
        child.kill('SIGKILL')
        await release()
        for (const pipe of [child.stdout, child.stderr]) pipe.destroy()
      })())
    const givenUp = once(signal, 'abort').then(() => Promise.reject(signal.reason))
    const lack = await Promise.race([
      boot(child, (tool, processor) => kitFor(tool, processor, folder, env)),
      givenUp,
    ])

    const sockets: string[] = []
    const streams = createStreams(() => peer)
    async function answer(method: string, input: unknown) {
      if (method === 'stream') return streams.receive(input)
      const { socket, stream } = dialSchema.parse(input)
      const path = sockets[socket]
      if (path === undefined || streams.count() > MAX_STREAMS)
        throw new Error('The worker may not connect there.')
      join(connect({ path, allowHalfOpen: true }), streams.open(stream))
    }
    const peer = openPeer([child.stdout, child.stdin], answer, silenceMs)
    const gone = peer.closed.then(streams.closeAll).then(leave)
    function distrust(reason: string) {
      peer.close(reason)
      return workerLost(reason)
    }
    const call: Connection['call'] = async (method, request, options) => {
      const { success, data } = REPLIES[method].safeParse(await peer.call(method, request, options))
      if (!success) throw distrust(`its answer to "${method}" is not valid`)
      return data as never
    }
    const opened = await call(
      'open',
      { id: randomName(), limits, mayShareProc: launcher.mayShareProc },
      { signal },
    )
    return {
      ...opened,
      reason: lack ?? opened.reason,
      closed: peer.closed,
      isClosed: peer.isClosed,
      streams,
      call,
      distrust,
      allow: (path) => (sockets.includes(path) ? sockets.indexOf(path) : sockets.push(path) - 1),
      stop() {
        peer.close('it was stopped')
        return gone
      },
    }
  } catch (error) {
    await leave()
    given.throwIfAborted()
    throw notStarted(toAnabranchError(error).message, launcher.hint)
  }
}

/**
 * Starts a worker under the tightest confinement in which its own sandbox works. If there is none, it
 * takes the tightest of all. `known` is where an earlier trial ended.
 */
export async function startWorker(
  connectionOptions: ConnectionOptions,
  launcher: Launcher,
  signal: AbortSignal,
  known?: number,
): Promise<{ connection: Connection; confinement: number }> {
  await connectionOptions.leases.swept
  const attempt = async (confinement: number) => ({
    confinement,
    connection: await connectOnce(connectionOptions, launcher, confinement, signal),
  })
  if (known !== undefined) return attempt(known)
  for (let confinement = 0; confinement < launcher.confinements; confinement++) {
    const started = await attempt(confinement).catch((error) => {
      // An engine or a cluster may refuse to loosen its rules.
      if (confinement === 0 || signal.aborted) throw error
    })
    if (started?.connection.sandboxed) return started
    await started?.connection.stop()
  }
  return attempt(0)
}
