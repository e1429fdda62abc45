// An agent runs a shell command or a hook by starting a program. This is that program, and its other end.

import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { toAnabranchError } from '@anabranch/core'
import * as z from 'zod'
import { shellQuote } from '../../program/quote.ts'

/** To both agents, a hook that exits with this has refused. */
const REFUSED = 2

const CLIENT = `const socket = require('node:net').connect(__dirname + '/socket')
const input = process.argv[2] ?? require('node:fs').readFileSync(0, 'utf8')
process.exitCode = ${REFUSED}
socket.write(JSON.stringify({ input, cwd: process.cwd() }) + '\\n')
require('node:readline').createInterface({ input: socket }).on('line', (line) => {
  const answer = JSON.parse(line)
  if (typeof answer === 'string') process.stdout.write(answer)
  else process.exitCode = answer
})
`

const requestSchema = z.object({ input: z.string(), cwd: z.string() })

export interface RelayRequest extends z.infer<typeof requestSchema> {
  /** Fires when the client has gone, or the relay closes. */
  signal: AbortSignal
  write(text: string): void
}

/** Gives the client's exit status. */
export type RelayHandler = (request: RelayRequest) => Promise<number>

/** Only the user can enter its folder, and a sandbox shows that to one agent's process alone. */
export async function openRelay(handle: RelayHandler) {
  const folder = await mkdtemp(join(tmpdir(), 'anabranch-'))
  const closing = new AbortController()
  const running = new Set<Promise<unknown>>()
  const server = createServer((socket) => {
    const gone = new AbortController()
    const signal = AbortSignal.any([gone.signal, closing.signal])
    socket.on('close', () => gone.abort())
    const send = (answer: string | number) => void socket.write(`${JSON.stringify(answer)}\n`)
    const serve = async (line: string) =>
      handle({ ...requestSchema.parse(JSON.parse(line)), signal, write: send })
    createInterface({ input: socket })
      .on('error', () => gone.abort())
      .once('line', (line) => {
        const work = serve(line)
          .then(send, (error: unknown) => send(`${toAnabranchError(error).message}\n`))
          .finally(() => {
            running.delete(work)
            socket.end()
          })
        running.add(work)
      })
    socket.on('error', () => gone.abort())
  })
  await writeFile(join(folder, 'client.cjs'), CLIENT)
  await once(server.listen(join(folder, 'socket')), 'listening')
  return {
    folder,
    /** The shell words that start the client, where the agent sees `folder` at `seenAt`. */
    command: (seenAt: string) => [process.execPath, join(seenAt, 'client.cjs')].map(shellQuote).join(' '),
    async close() {
      closing.abort()
      server.close()
      await Promise.all(running)
      await rm(folder, { recursive: true, force: true })
    },
  }
}
