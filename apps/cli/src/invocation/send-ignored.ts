import { createInterface } from 'node:readline/promises'
import { WORKERS } from '@anabranch/core'
import type { Command } from 'commander'
import { currentReader } from './connection.ts'

const QUESTION =
  "Send this project's ignored files, such as .env, to the cluster? The answer is kept for the project. [y/N] "

/** Asks once for each project. With nobody to ask they stay here, and the first command says so. */
export async function askToSendIgnored(command: Command) {
  const { workers = '', sendIgnored } = command.opts()
  if (!WORKERS.test(workers) || sendIgnored !== undefined || !process.stdin.isTTY || !process.stderr.isTTY)
    return
  const query = { project: process.cwd() }
  const known = await (await currentReader()).call('GET /projects/setup', { query })
  if (known.sendIgnored !== null) return
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(QUESTION).finally(() => terminal.close())
  command.setOptionValue('sendIgnored', /^y(es)?$/i.test(answer.trim()))
}
