import { once } from 'node:events'
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { AnabranchError, shellWord, type TerminalInput } from '@anabranch/core'
import type { Checkout, Program } from '@anabranch/workspace'

const LIBRARY = '@lydell/node-pty'
const BINARY = `${LIBRARY}-${process.platform}-${process.arch}`
const IN_SANDBOX = '/run/pty/node_modules'
const STARTED = 'started'
const NOT_LOADED = 'not loaded'

// node-pty runs in the checkout, in a process of its own. In the server, every later command of any branch
// would inherit the terminal's descriptor, and a paste that the shell does not read would block everything.
const RELAY = `
const lines = require('readline').createInterface({ input: process.stdin })
lines.once('close', () => process.exit(129))
lines.once('line', (first) => {
  const { library, argv: [file, ...args], columns, rows } = JSON.parse(first)
  try { require(library) } catch { return process.stderr.write('${NOT_LOADED}') }
  const pty = require(library).spawn(file, args, { cols: columns, rows })
  process.stderr.write('${STARTED}')
  pty.onData((data) => process.stdout.write(data) || pty.pause())
  process.stdout.on('drain', () => pty.resume())
  pty.onExit(({ exitCode, signal }) => process.stdout.write('', () => process.exit(signal ? 128 + signal : exitCode)))
  lines.on('line', (line) => {
    const { type, text, columns, rows } = JSON.parse(line)
    if (type === 'input') pty.write(text)
    else pty.resize(columns, rows)
  })
})
`

const handInstalled = (home: string) => join(home, 'pty')

const noPty = (home: string) =>
  new AnabranchError('no-pty', `A terminal needs ${LIBRARY}, which is missing or does not load here.`, {
    hint: `Run \`npm install --prefix ${shellWord(handInstalled(home))} --include=optional ${LIBRARY}@1.1.0\`, and try again. \`anabranch exec\` works without it.`,
    kind: 'unavailable',
  })

/** Looks on disk, since `require` remembers a miss, and the library may be installed while the server runs. */
const copiesOf = (name: string, from: string) =>
  (createRequire(from).resolve.paths(name) ?? [])
    .map((modules) => join(modules, name))
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync(folder))

/** The folders of node-pty and its binary: those in the data folder, or else those that came with Anabranch. */
export function findPty(home: string, from = import.meta.url) {
  for (const library of [`${handInstalled(home)}/`, from].flatMap((place) => copiesOf(LIBRARY, place))) {
    const [binary] = copiesOf(BINARY, `${library}/`)
    if (binary) return { home, library, binary }
  }
  throw noPty(home)
}

interface PtyOptions extends ReturnType<typeof findPty> {
  columns: number
  rows: number
  confined: boolean
}

/** A worker has no node-pty, so the image's `script` makes the terminal. It keeps the size that it began with. */
async function startOnWorker(
  checkout: Checkout,
  { argv, variables }: Program,
  { columns, rows }: PtyOptions,
) {
  const command = `stty cols ${columns} rows ${rows}; exec ${argv.map(shellWord).join(' ')}`
  // It waits for every child of its process, so it must not take the place of a shell that has one.
  const start = 'SHELL=/bin/sh script -qefc "$0" /dev/null 2>&1; exit'
  const { stdin, stdout, exited, kill } = await checkout.spawn({
    argv: ['/bin/sh', '-c', start, command],
    variables,
  })
  const write = (input: TerminalInput) => void (input.type === 'input' && stdin.write(input.text))
  return { exited, kill, output: stdout.setEncoding('utf8'), write }
}

/** Starts a program on a new pseudo-terminal in a checkout. It is held up while its `output` is not read. */
export async function startPty(checkout: Checkout, { argv, variables }: Program, options: PtyOptions) {
  if (checkout.root === null) return startOnWorker(checkout, { argv, variables }, options)
  const { home, library, binary, confined, columns, rows } = options
  const mounts = [
    { path: process.execPath },
    { path: library, at: join(IN_SANDBOX, LIBRARY) },
    { path: binary, at: join(IN_SANDBOX, BINARY) },
  ]
  const relay = await checkout.spawn({ argv: [process.execPath, '-e', RELAY], variables, mounts })
  const send = (message: object) => void relay.stdin.write(`${JSON.stringify(message)}\n`)
  send({ library: confined ? join(IN_SANDBOX, LIBRARY) : library, argv, columns, rows })

  let said = ''
  relay.stderr.setEncoding('utf8')
  const answered = new Promise((resolve) =>
    relay.stderr.on('data', (text) => {
      said = (said + text).slice(-2000)
      if (said.endsWith(STARTED) || said.endsWith(NOT_LOADED)) resolve(said)
    }),
  )
  await Promise.race([answered, once(relay.stderr, 'end')])
  if (!said.endsWith(STARTED)) {
    await relay.kill()
    if (said.endsWith(NOT_LOADED)) throw noPty(home)
    throw new AnabranchError('terminal-not-started', `The terminal could not start: ${said.trim()}`, {
      hint: 'Run `anabranch doctor` to check the set-up.',
      kind: 'unavailable',
    })
  }
  const write: (input: TerminalInput) => void = send
  return { exited: relay.exited, kill: relay.kill, output: relay.stdout.setEncoding('utf8'), write }
}
