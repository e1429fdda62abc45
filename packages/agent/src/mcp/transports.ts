import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { formatBytes } from '@anabranch/core'
import { endProcessTree, type ProjectMount } from '@anabranch/workspace'
import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import type { Server } from './entry.ts'

const MAX_MESSAGE_BYTES = 8_000_000
const TOO_LARGE = `it sent more than ${formatBytes(MAX_MESSAGE_BYTES)} at once`
const GRACE_MS = 1000
const STDERR_CHARACTERS = 1000

// The official transport ends only the first process, which for `npx` and the like is not the server. So it
// starts this, which runs the server in a group of its own. Its input closes if Anabranch dies, and the group
// follows. How the server ended is the last thing on standard error, after a NUL.
const SUPERVISOR = `
const { argv: [command, ...args], env } = JSON.parse(process.env.MCP_SERVER)
const server = require('node:child_process').spawn(command, args, { env, detached: true, stdio: ['pipe', 1, 2] })
function end(how) {
  try { process.kill(-server.pid, 'SIGKILL') } catch {}
  process.stderr.write('\\0' + how, () => process.exit())
}
server.on('error', (error) => end(command + (error.code === 'ENOENT' ? ' was not found' : ' could not be run: ' + error.code)))
server.on('exit', (code, signal) => end('it ended with ' + (signal ?? 'status ' + code)))
server.stdin?.on('error', () => {})
process.stderr.on('error', () => {})
process.stdin.on('data', (chunk) => server.stdin.write(chunk)).on('end', () => {
  server.stdin.end()
  setTimeout(end, ${GRACE_MS * 1.5}, 'it was shut down')
})
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => end('it was shut down'))
`

/** Says why the connection is of no more use. */
type OnBroken = (why: string) => void

export function processTransport(
  { command, args, env, cwd = '.' }: Extract<Server, { type: 'stdio' }>,
  place: { folder: string; shell: Record<string, string>; mount?: ProjectMount | null },
  onBroken: OnBroken,
): Transport {
  const folder = resolve(place.folder, cwd)
  if (!existsSync(folder)) throw new Error(`its folder ${folder} does not exist`)
  const variables = { ...place.shell, CLAUDE_PROJECT_DIR: place.folder, ...env }
  const argv = place.mount?.wrap([command, ...args], folder) ?? [command, ...args]
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['-e', SUPERVISOR],
    env: { MCP_SERVER: JSON.stringify({ argv, env: variables }) },
    cwd: folder,
    stderr: 'pipe',
    maxBufferSize: MAX_MESSAGE_BYTES,
  })
  let stderr = ''
  transport.stderr?.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk).slice(-STDERR_CHARACTERS)
  })
  transport.onclose = () => {
    const [words = '', how = 'it ended'] = stderr.split('\0')
    onBroken(`${how}${words.trim() && `, after saying: ${words.trim()}`}`)
  }
  // Any other error is a line that is no message, such as a log entry, which spoils nothing else.
  transport.onerror = ({ message }) => {
    if (message.includes('exceeded maximum size')) onBroken(TOO_LARGE)
  }

  const closeInput = transport.close.bind(transport)
  transport.close = async () => {
    const { pid } = transport
    const closed = closeInput().then(() => true)
    // The supervisor does not know of descendants that have left the group.
    if (pid && !(await Promise.race([closed, sleep(GRACE_MS, false, { ref: false })])))
      await endProcessTree(pid, true)
    await closed
  }
  return transport
}

export function httpTransport(
  { type, url, headers }: Exclude<Server, { type: 'stdio' }>,
  onBroken: OnBroken,
): Transport {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('its url is not an http or https address')

  async function boundedFetch(address: string | URL, init?: RequestInit) {
    const response = await fetch(address, init)
    let bytes = 0
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length
        if (bytes <= MAX_MESSAGE_BYTES) {
          // One stream may carry many events, each of which ends with an empty line.
          if (type === 'sse' && /\n\r?\n$/.test(Buffer.from(chunk.subarray(-3)).toString())) bytes = 0
          return stream.enqueue(chunk)
        }
        onBroken(TOO_LARGE)
        stream.terminate()
      },
    })
    return response.body ? new Response(response.body.pipeThrough(meter), response) : response
  }
  const Remote = type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport
  return new Remote(new URL(url), { requestInit: { headers }, fetch: boundedFetch })
}
