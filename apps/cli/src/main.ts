import { AnabranchError, toAnabranchError, VERSION } from '@anabranch/core'
import { Command, CommanderError } from 'commander'
import { addApplyCommands } from './commands/apply.ts'
import { addBranchCommands } from './commands/branches.ts'
import { addCompareCommands } from './commands/compare.ts'
import { addDoctorCommands } from './commands/doctor.ts'
import { addHandsOnCommands } from './commands/hands-on.ts'
import { addInspectCommands } from './commands/inspect.ts'
import { addListCommands } from './commands/lists.ts'
import { addMcpCommands } from './commands/mcp.ts'
import { addMergeCommands } from './commands/merges.ts'
import { addModelCommands } from './commands/models.ts'
import { addOrganizeCommands } from './commands/organize.ts'
import { addScriptCommands } from './commands/script.ts'
import { addServeCommand } from './commands/serve.ts'
import { addTransferCommands } from './commands/transfer.ts'
import { addUpkeepCommands } from './commands/upkeep.ts'
import { EXIT, printError, wantsJson } from './terminal/output.ts'

const program = new Command('anabranch')
  .description("Fork, watch, compare and merge a coding agent's run.")
  .version(VERSION)
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => {} })
  .exitOverride()

for (const add of [
  addServeCommand,
  addBranchCommands,
  addListCommands,
  addInspectCommands,
  addMergeCommands,
  addApplyCommands,
  addCompareCommands,
  addHandsOnCommands,
  addOrganizeCommands,
  addScriptCommands,
  addTransferCommands,
  addModelCommands,
  addMcpCommands,
  addUpkeepCommands,
  addDoctorCommands,
]) {
  add(program)
}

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
    const hint = 'Run `anabranch --help`, or `anabranch COMMAND --help`.'
    if (wantsJson() || thrown.code !== 'commander.help')
      printError(new AnabranchError('usage', message, { hint }))
    process.exitCode = EXIT.usage
  }
}
