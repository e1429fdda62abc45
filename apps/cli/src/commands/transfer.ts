import { createWriteStream } from 'node:fs'
import { rename, rm, stat } from 'node:fs/promises'
import { dirname, extname, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Session } from '@anabranch/client/node'
import { AnabranchError, counted, type FoundLog, formatBytes, type ImportReport } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { withSession } from '../session.ts'
import { OWN_TASK } from '../terminal/follow.ts'
import { note, printResult, table } from '../terminal/output.ts'

type ExportFormat = 'archive' | 'html' | 'markdown'

const FORMATS_BY_ENDING: Record<string, ExportFormat> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
}

export function addTransferCommands(program: Command) {
  program
    .command('import')
    .description("import other agents' logs or an archive; with no path, list this project's logs")
    .argument('[path...]', 'a log, an archive, or a folder of them')
    .option('--all', "import all of this project's logs from their usual places")
    .option('--no-project', 'let forks start from an empty folder, not the current one')
    .action((paths: string[], flags: { all?: boolean; project: boolean }) =>
      withSession(async (session) => {
        const folder = process.cwd()
        const body = { project: folder, environment: session.environment }
        const wantsFound = flags.all || paths.length === 0
        const found = wantsFound ? await session.client.call('POST /imports/found', { body }) : []
        const chosen = [...paths, ...(flags.all ? found.map(({ path }) => path) : [])]
        if (chosen.length === 0) return printResult(found, listFound)
        showReport(await runImport(session, chosen, flags.project ? folder : null))
      }),
    )

  program
    .command('export')
    .description('save a run as an archive or an HTML page, or a branch as Markdown')
    .argument('<run>', "a run, or a branch; a run's Markdown is its first branch's")
    .argument('<file>', 'ending in .html or .md, or else an archive, such as run.anabranch')
    .addOption(
      new Option('--format <format>', "instead of going by the file's ending").choices([
        'archive',
        'html',
        'markdown',
      ]),
    )
    .action((given: string, file: string, flags: { format?: ExportFormat }) =>
      withSession(async (session) => {
        const path = resolve(file)
        await checkPlace(path)
        const format = flags.format ?? FORMATS_BY_ENDING[extname(file).toLowerCase()] ?? 'archive'
        const bytes = await save(await requestExport(session, given, format), path)
        printResult({ file: path, format, bytes }, () => `Wrote ${file} (${formatBytes(bytes)}).`)
      }),
    )
}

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

async function runImport(session: Session, paths: string[], project: string | null) {
  const { isTTY } = process.stderr
  const stopListening = session.listen((event) => {
    if (isTTY && event.type === 'progress' && event.task === OWN_TASK)
      process.stderr.write(`\r${event.label}: ${event.done}%`)
  })
  const body = { paths, project, task: OWN_TASK, environment: session.environment }
  return session.client.call('POST /imports', { body }).finally(() => {
    stopListening()
    if (isTTY) process.stderr.write('\r\x1b[K')
  })
}

function showReport({ runs, added, problems, refused }: ImportReport) {
  for (const { file, line, message } of problems)
    note(`${file}${line === null ? '' : `, line ${line}`}: ${message}`)
  for (const { error } of refused) note(`Skipped: ${error.message} ${error.hint}`)
  const news = (run: string) => {
    const { isNew, steps, branches } = added.find((entry) => entry.run === run) ?? {
      isNew: false,
      steps: 0,
      branches: 0,
    }
    if (isNew) return `${counted(steps, 'step')}, ${counted(branches, 'branch', 'branches')}`
    return steps > 0 ? counted(steps, 'new step') : 'nothing new'
  }
  printResult(runs, () => table(runs.map((run) => [run.id, news(run.id), run.title])))
}

/** An id's first letter tells a branch from a run. */
async function requestExport({ client, environment }: Session, given: string, format: ExportFormat) {
  const branch =
    given.startsWith('b') && (await client.call('GET /branches/:branch', { params: { branch: given } }))
  const params = { run: branch ? branch.run : given }
  if (format !== 'markdown')
    return client.call('POST /runs/:run/export', { params, body: { format, environment } })
  const [first] = branch ? [branch] : await client.call('GET /runs/:run/branches', { params })
  return client.call('POST /branches/:branch/export', {
    params: { branch: first?.id ?? '' },
    body: { format, environment },
  })
}

async function checkPlace(path: string) {
  const [folder, existing] = await Promise.all([dirname(path), path].map((at) => stat(at).catch(() => null)))
  if (folder?.isDirectory() && (!existing || existing.isFile())) return
  const fault = existing ? `${path} is not a regular file.` : `There is no folder ${dirname(path)}.`
  throw new AnabranchError('cannot-write', fault, { hint: 'Name a file in a folder that exists.' })
}

/** A file that is already there is replaced only by a whole export. */
async function save(response: Response, path: string): Promise<number> {
  const draft = `${path}.${process.pid}.part`
  try {
    await pipeline(response.body ?? [], createWriteStream(draft, { flags: 'wx' }))
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
  return (await stat(path)).size
}
