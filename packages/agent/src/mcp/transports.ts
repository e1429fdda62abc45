import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { formatBytes } from '@anabranch/core'
import { endProcessTree } from '@anabranch/workspace'
import {
  ReadBuffer,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client'
import type { Server } from './config.ts'

const MAX_MESSAGE_BYTES = 8_000_000
const TOO_LARGE = `it sent more than ${formatBytes(MAX_MESSAGE_BYTES)} at once`
const GRACE_MS = 1000
const LAST_WORDS = 1000

// Descriptor 3 is a lifeline: it closes when this process dies, and the server's group follows.
const SUPERVISOR = '{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & exec "$@" 3<&-'

/** Says why the connection is of no more use. */
type OnBroken = (why: string) => void

/** The client's own transport ends only the first process, which for `npx` and the like is not the server. */
export function processTransport(
  { command, args, env }: Extract<Server, { type: 'stdio' }>,
  place: { folder: string; shell: Record<string, string> },
  onBroken: OnBroken,
): Transport {
  const child = spawn('/bin/sh', ['-c', SUPERVISOR, 'sh', command, ...args], {
    cwd: place.folder,
    env: { ...place.shell, ...env },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  })
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve))
  const spawned = once(child, 'spawn')
  const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES })
  let said = ''
  let closed: Promise<void> | undefined

  function deliver() {
    for (;;) {
      try {
        const message = buffer.readMessage()
        if (!message) return
        transport.onmessage?.(message)
      } catch (error) {
        // A line of JSON that is no message, such as a log entry, spoils nothing else.
        transport.onerror?.(error as Error)
      }
    }
  }

  function receive(chunk: Buffer) {
    try {
      buffer.append(chunk)
    } catch {
      child.stdout.destroy()
      return onBroken(TOO_LARGE)
    }
    deliver()
  }

  async function close() {
    child.stdin.end()
    await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })])
    if (child.pid) await endProcessTree(child.pid, child.exitCode === null && child.signalCode === null)
    await exited
    for (const pipe of child.stdio) pipe?.destroy()
    transport.onclose?.()
  }

  for (const pipe of child.stdio) pipe?.on('error', () => pipe.destroy())
  child.stdout.on('data', receive)
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    said = (said + text).slice(-LAST_WORDS)
  })
  child.once('exit', async (code, signal) => {
    child.stdio[3]?.destroy()
    const drained = new Promise((resolve) => child.once('close', resolve))
    await Promise.race([drained, sleep(GRACE_MS, undefined, { ref: false })])
    onBroken(`it ended with ${signal ?? `status ${code}`}${said.trim() && `, after saying: ${said.trim()}`}`)
  })

  const transport: Transport = {
    start: async () => void (await spawned),
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    close: () => (closed ??= close()),
  }
  return transport
}

export function httpTransport(
  { type, url, headers }: Exclude<Server, { type: 'stdio' }>,
  onBroken: OnBroken,
): Transport {
  if (type === 'sse') throw new Error('the older "sse" transport is not supported, only "http" and "stdio"')
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('its url is not an http or https address')

  async function boundedFetch(address: string | URL, init?: RequestInit) {
    const response = await fetch(address, init)
    let bytes = 0
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length
        if (bytes <= MAX_MESSAGE_BYTES) return stream.enqueue(chunk)
        onBroken(TOO_LARGE)
        stream.terminate()
      },
    })
    return response.body ? new Response(response.body.pipeThrough(meter), response) : response
  }
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch: boundedFetch })
}
