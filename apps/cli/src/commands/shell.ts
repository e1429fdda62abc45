import { once } from 'node:events'
import type { Client } from '@anabranch/client'
import { terminalSocketArguments } from '@anabranch/client'
import {
  AnabranchError,
  counted,
  type Terminal,
  type TerminalInput,
  type TerminalOutput,
} from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection, ENDING_SIGNALS } from '../invocation/connection.ts'
import { EXIT, note, printResult, wantsJson } from '../terminal/output.ts'

const END_OF_INPUT = '\u0004'

/** With `--json`, standard output is kept for the result. */
const screen = wantsJson() ? process.stderr : process.stdout
const size = () => ({ columns: screen.columns || 80, rows: screen.rows || 24 })

/** Joins this process's terminal to the shell, until the socket closes. Returns the last state that it heard. */
async function relay(client: Client, opened: Terminal): Promise<Terminal> {
  const { stdin } = process
  const { WebSocket } = await import('ws')
  const socket = new WebSocket(...terminalSocketArguments(client.address, opened.id))
  const send = (input: TerminalInput) => socket.send(JSON.stringify(input))
  const resize = () => send({ type: 'resize', ...size() })
  let terminal = opened
  socket.on('message', (data) => {
    const message: TerminalOutput = JSON.parse(String(data))
    if (message.type === 'state') terminal = message.terminal
    else screen.write(message.text)
  })
  socket.once('open', () => {
    if (stdin.isTTY) stdin.setRawMode(true)
    screen.on('resize', resize)
    stdin.setEncoding('utf8').on('data', (text: string) => send({ type: 'input', text }))
    // A terminal drops an end of input that comes while no program is reading, so it is repeated.
    stdin.once('end', () => setInterval(send, 200, { type: 'input', text: END_OF_INPUT }).unref())
  })
  try {
    await once(socket, 'close')
    return terminal
  } finally {
    screen.off('resize', resize)
    if (stdin.isTTY) stdin.setRawMode(false)
    stdin.destroy()
  }
}

function summary({ recorded, branch }: Terminal): string {
  if (recorded.length === 0) return 'Nothing was changed.'
  return `Your changes are ${counted(recorded.length, 'step')} of ${branch}, ending with ${recorded.at(-1)}.`
}

async function shell(step: string) {
  const { client, environment } = await currentConnection()
  const body = { ...size(), environment }
  const opened = await client.call('POST /steps/:step/terminals', { params: { step }, body })
  const end = () =>
    void Promise.allSettled([client.call('DELETE /terminals/:terminal', { params: { terminal: opened.id } })])
  for (const signal of ENDING_SIGNALS) process.once(signal, end)
  note(`What you change is recorded on ${opened.branch ?? 'a new fork of this step'}. Leave with Ctrl-D.`)
  const terminal = await relay(client, opened)
  for (const { message } of terminal.notices) note(message)
  if (terminal.error) throw new AnabranchError(terminal.error.code, terminal.error.message, terminal.error)
  if (!terminal.ended) {
    throw new AnabranchError('server-unreachable', 'The server went away, and the shell with it.', {
      hint: 'Changes up to the last prompt are recorded. Open the shell again.',
      kind: 'unavailable',
    })
  }
  if (wantsJson()) printResult(terminal, String)
  else note(summary(terminal))
  process.exitCode = terminal.exitCode ?? EXIT.interrupted
}

export function addShellCommand(program: Command) {
  program
    .command('shell')
    .description("open a terminal on a step's files; what you change there becomes a step")
    .argument('<step>', 'a step, or a branch for its head')
    .action(shell)
}
