import type { Client } from '@anabranch/client'
import { AnabranchError, counted, type Exec, type ExecTarget, shellWord } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection, ENDING_SIGNALS } from '../invocation/connection.ts'
import { wholeNumber } from '../invocation/options.ts'
import { EXIT, note, plain, printResult, wantsJson } from '../terminal/output.ts'

interface ExecFlags {
  keep?: boolean
  timeout?: number
  network?: boolean
}

const LONGEST_JSON_OUTPUT = 16_000_000

/** One word is a line for the shell. Several are a program and its arguments, which the user's shell has split already. */
const shellLine = (words: string[]) => (words.length === 1 ? words : words.map(shellWord)).join(' ')

/** Prints the output as it comes, or with `--json` gathers it. */
async function followExec(client: Client, started: Exec): Promise<ExecTarget> {
  let output = ''
  for (let exec = started; ; ) {
    const target = exec.targets[0] as ExecTarget
    if (wantsJson()) output = (output + target.output).slice(-LONGEST_JSON_OUTPUT)
    else process.stdout.write(plain(target.output))
    if (exec.ended) return { ...target, output }
    exec = await client.call('GET /execs/:exec', { params: { exec: exec.id }, query: { after: exec.cursor } })
  }
}

function report(target: ExecTarget, { timeoutSeconds }: Exec) {
  const { status, exitCode, changes, kept } = target
  for (const { message } of target.notices) note(message)
  if (status === 'timed-out')
    note(`The command was ended after ${timeoutSeconds} s. Allow it more with --timeout.`)
  if (kept) note(`What it wrote is kept as step ${kept}.`)
  else if (changes?.files)
    note(
      `Its changes to ${counted(changes.files, 'file')} were thrown away. --keep records them if it succeeds.`,
    )
  if (wantsJson()) printResult(target, String)
  if (status === 'exited') process.exitCode = exitCode ?? EXIT.failed
  else process.exitCode = status === 'stopped' ? EXIT.interrupted : EXIT.failed
}

async function exec(step: string, words: string[], { keep, timeout, network }: ExecFlags) {
  const { client, environment } = await currentConnection()
  const body = { steps: [step], command: shellLine(words), timeoutSeconds: timeout, network, environment }
  const starting = client.call('POST /execs', { body })
  const stop = () =>
    void Promise.allSettled([
      starting.then(({ id }) => client.call('POST /execs/:exec/stop', { params: { exec: id } })),
    ])
  for (const signal of ENDING_SIGNALS) process.once(signal, stop)
  const started = await starting
  const params = { exec: started.id }
  try {
    const target = await followExec(client, started)
    if (target.error) throw new AnabranchError(target.error.code, target.error.message, target.error)
    if (keep && target.wrote && target.status === 'exited' && target.exitCode === 0) {
      const { id, branch } = await client.call('POST /execs/:exec/keep', { params, body: { target: 0 } })
      Object.assign(target, { kept: id, branch })
    }
    report(target, started)
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, stop)
    await client.call('DELETE /execs/:exec', { params })
  }
}

export function addExecCommand(program: Command) {
  program
    .command('exec')
    .description("run your command on a step's files, without asking a model")
    .usage('[options] <step> -- <command...>')
    .argument('<step>', 'a step, or a branch for its head')
    .argument('<command...>', 'a program and its arguments, or one quoted line for the shell')
    .option('--keep', 'if it succeeds, record what it wrote as a step')
    .option('--timeout <seconds>', 'end it after this long; 600 by default', wholeNumber(1, 86_400))
    .option('--network', 'let a sandboxed command use the network')
    .action(exec)
}
