// What a person waits for a command while a server is up, beside a Node that does nothing.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { removeTempFolders, startModelServer, tempFolder } from '@anabranch/testkit'
import { BIN, serveBuilt } from './harness/built.ts'
import { formatMs, formatRatio, median, printTable, timed } from './harness/measure.ts'

const ROUNDS = 21
const RUNS = 10
const COMMANDS = [['runs'], ['graph'], ['log', '1.2'], ['--help']]

const cwd = tempFolder({ 'a.txt': 'a' })
const model = await startModelServer({ respond: () => 'Done.' })
const env = { PATH: process.env.PATH, HOME: tempFolder(), ANABRANCH_HOME: tempFolder(), ...model.env }
const server = await serveBuilt(cwd, env)
const node = (args: string[]) => promisify(execFile)(process.execPath, args, { cwd, env })
for (let run = 0; run < RUNS; run++) await node([BIN, 'run', 'Look'])
await node([BIN, 'fork', '1', 'Try', '-n', '5'])

// In turns, so that a change in the machine's load meets them all.
const lines = [['-e', '0'], ...COMMANDS.map((args) => [BIN, ...args])]
const times = lines.map((): number[] => [])
for (let round = 0; round < ROUNDS; round++)
  for (const [at, args] of lines.entries()) times[at]?.push(await timed(() => node(args)))

const [bare = 0, ...ours] = times.map(median)
printTable([
  ['Command', 'Time', `Beside \`node -e 0\`, ${formatMs(bare)}`, 'Target'],
  ...ours.map((time, at) => [
    `\`anabranch ${COMMANDS[at]?.join(' ')}\``,
    formatMs(time),
    formatRatio(time / bare),
    at === 0 ? '3×' : '',
  ]),
])
await server.stop()
await model.close()
removeTempFolders()
