import { styleText } from 'node:util'
import { VERSION } from '@anabranch/core'
import { Command } from 'commander'
import { addApplyCommands } from './commands/apply.ts'
import { addBranchCommands } from './commands/branches.ts'
import { addCompareCommands } from './commands/compare.ts'
import { addCompletionCommands } from './commands/completion.ts'
import { addDoctorCommands } from './commands/doctor.ts'
import { addExecCommand } from './commands/exec.ts'
import { addExportCommand } from './commands/export.ts'
import { addImportCommand } from './commands/import.ts'
import { addInspectCommands } from './commands/inspect.ts'
import { addInstructionCommands } from './commands/instructions.ts'
import { addListCommands } from './commands/lists.ts'
import { addManageCommands } from './commands/manage.ts'
import { addMcpCommands } from './commands/mcp.ts'
import { addMergeCommands } from './commands/merges.ts'
import { addModelCommands } from './commands/models.ts'
import { addOpenCommand } from './commands/open.ts'
import { addRebuildCommand } from './commands/rebuild.ts'
import { addRecordCommands } from './commands/record.ts'
import { addResolveCommand } from './commands/resolve.ts'
import { addScriptCommands } from './commands/script.ts'
import { addSearchCommand } from './commands/search.ts'
import { addServeCommand } from './commands/serve.ts'
import { addServiceCommands } from './commands/services.ts'
import { addShellCommand } from './commands/shell.ts'
import { addUndoCommands } from './commands/undo.ts'
import { addUpkeepCommands } from './commands/upkeep.ts'
import { arrangeHelp } from './help.ts'
import { expandArguments } from './invocation/arguments.ts'

export const program = new Command('anabranch')
  .description("Fork, watch, compare and merge a coding agent's run.")
  .version(VERSION)
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true, styleTitle: (title) => styleText('bold', title) })
  .configureOutput({ outputError: () => {} })
  .exitOverride()

for (const add of [
  addListCommands,
  addInspectCommands,
  addServeCommand,
  addRecordCommands,
  addBranchCommands,
  addMergeCommands,
  addResolveCommand,
  addUndoCommands,
  addApplyCommands,
  addCompareCommands,
  addExecCommand,
  addServiceCommands,
  addShellCommand,
  addOpenCommand,
  addSearchCommand,
  addManageCommands,
  addScriptCommands,
  addImportCommand,
  addExportCommand,
  addModelCommands,
  addMcpCommands,
  addInstructionCommands,
  addUpkeepCommands,
  addDoctorCommands,
  addRebuildCommand,
  addCompletionCommands,
]) {
  add(program)
  // The rest would only slow the start. Completion needs them all, and so comes last.
  if (program.commands.some((command) => command.name() === process.argv[2])) break
}
expandArguments(program)
arrangeHelp(program)
