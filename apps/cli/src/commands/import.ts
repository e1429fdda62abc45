import { describeAdded, describeImportProblem, type FoundLog, type ImportReport } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { note, printResult, table } from '../terminal/output.ts'
import { clearProgress, OWN_TASK, showProgress } from '../terminal/progress.ts'

function listFound(found: FoundLog[]): string {
  if (found.length === 0)
    return 'No Claude Code, pi or Codex log was found for this folder. Give a path to import one.'
  const rows = found.map((log) => [
    new Date(log.modifiedAt).toISOString().slice(0, 10),
    log.format,
    log.title,
    log.path,
  ])
  return `${table(rows)}\n\nImport one with \`anabranch import PATH\`, or all with \`anabranch import --all\`.`
}

async function runImport(paths: string[], project: string | null) {
  const { client, environment, listen } = await currentConnection()
  listen(showProgress)
  const body = { paths, project, task: OWN_TASK, environment }
  return client.call('POST /imports', { body }).finally(clearProgress)
}

function showReport({ runs, added, problems, refused }: ImportReport) {
  for (const problem of problems) note(describeImportProblem(problem))
  for (const { error } of refused) note(`Skipped: ${error.message} ${error.hint}`)
  const addedTo = (run: string) =>
    added.find((entry) => entry.run === run) ?? { isNew: false, steps: 0, branches: 0 }
  printResult(runs, () => table(runs.map((run) => [run.id, describeAdded(addedTo(run.id)), run.title])))
}

export function addImportCommand(program: Command) {
  program
    .command('import')
    .description("import other agents' logs or an archive; with no path, list this project's logs")
    .argument('[path...]', 'a log, an archive, or a folder of them')
    .option('--all', "import all of this project's logs from their usual places")
    .option('--no-project', 'let forks start from an empty folder, not the current one')
    .action(async (paths: string[], flags: { all?: boolean; project: boolean }) => {
      const { client, environment } = await currentConnection()
      const folder = process.cwd()
      const body = { project: folder, environment }
      const wantsFound = flags.all || paths.length === 0
      const found = wantsFound ? await client.call('POST /imports/found', { body }) : []
      const chosen = [...paths, ...(flags.all ? found.map(({ path }) => path) : [])]
      if (chosen.length === 0) return printResult(found, listFound)
      showReport(await runImport(chosen, flags.project ? folder : null))
    })
}
