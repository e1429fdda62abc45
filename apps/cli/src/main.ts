import { AnabranchError, toAnabranchError } from '@anabranch/core'
import { CommanderError } from 'commander'
import { closeConnection } from './invocation/connection.ts'
import { program } from './program.ts'
import { EXIT, printError, wantsJson } from './terminal/output.ts'

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', () => {})

try {
  await program.parseAsync()
} catch (thrown) {
  if (!(thrown instanceof CommanderError)) {
    const error = toAnabranchError(thrown)
    printError(error)
    process.exitCode = { usage: EXIT.usage, 'folder-conflict': EXIT.blocked }[error.code] ?? EXIT.failed
  } else if (thrown.exitCode !== 0) {
    const message = thrown.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    const isUnknown = thrown.code === 'commander.unknownOption'
    let hint = 'Run `anabranch --help`, or `anabranch COMMAND --help`.'
    if (isUnknown && /^[^']*'[^']*\s/.test(message))
      hint = 'Text that starts with a dash goes last, after `--`.'
    if (isUnknown && program.args[0] === 'record') hint = "The agent's own options go last, after `--`."
    if (wantsJson() || thrown.code !== 'commander.help')
      printError(new AnabranchError('usage', message, { hint }))
    process.exitCode = EXIT.usage
  }
} finally {
  closeConnection()
}
