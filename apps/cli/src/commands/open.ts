import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { note, printResult, wantsJson } from '../terminal/output.ts'

async function open(branch: string, { close }: { close?: boolean }) {
  const { client } = await currentConnection()
  const route = close ? 'DELETE /branches/:branch/open' : 'POST /branches/:branch/open'
  const opened = await client.call(route, { params: { branch } })
  for (const { message } of opened.notices) note(message)
  printResult(opened, ({ folder }) => folder)
  if (wantsJson()) return
  note(
    close
      ? 'Its edits are recorded, and later ones will not be. Delete the folder when you like.'
      : `What you save there becomes a step of ${opened.branch}. Changes to ignored files stay in the folder.`,
  )
}

export function addOpenCommand(program: Command) {
  program
    .command('open')
    .description("print a runnable folder of a branch's files; what you change there comes back as a step")
    .argument('<branch>')
    .option('--close', 'record the last edits, and stop watching the folder')
    .action(open)
}
