import { createWriteStream } from 'node:fs'
import { rename, rm, stat } from 'node:fs/promises'
import { dirname, extname, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { AnabranchError, formatBytes, heldBackFrom } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { runOption } from '../invocation/arguments.ts'
import { currentConnection } from '../invocation/connection.ts'
import { isBranch, isWholeId } from '../invocation/ids.ts'
import { namesIn } from '../invocation/names.ts'
import { includeIgnoredOption } from '../invocation/options.ts'
import { describeHeldBack } from '../terminal/held-back.ts'
import { printResult } from '../terminal/output.ts'

type ExportFormat = 'archive' | 'html' | 'markdown'

interface ExportFlags {
  run?: string
  format?: ExportFormat
  includeIgnored?: string[]
}

const FORMATS_BY_ENDING: Record<string, ExportFormat> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
}

async function requestExport(given: string, format: ExportFormat, includeIgnored?: string[]) {
  const { client, environment } = await currentConnection()
  const branch =
    isBranch(given) && (await client.call('GET /branches/:branch', { params: { branch: given } }))
  const params = { run: branch ? branch.run : given }
  if (format !== 'markdown')
    return client.call('POST /runs/:run/export', { params, body: { format, includeIgnored, environment } })
  const [first] = branch ? [branch] : await client.call('GET /runs/:run/branches', { params })
  return client.call('POST /branches/:branch/export', {
    params: { branch: first?.id ?? '' },
    body: { format, includeIgnored, environment },
  })
}

async function checkDestination(path: string) {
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

export function addExportCommand(program: Command) {
  program
    .command('export')
    .description('save a run as an archive or an HTML page, or a branch as Markdown')
    .usage('[options] [run-or-branch] <file>')
    .argument('[what]', "a run, or a branch; a run's Markdown is its first branch's")
    .argument('[file]', 'ending in .html or .md, or else an archive, such as run.anabranch')
    .addOption(
      new Option('--format <format>', "instead of going by the file's ending").choices([
        'archive',
        'html',
        'markdown',
      ]),
    )
    .addOption(includeIgnoredOption())
    .addOption(runOption())
    .action(
      async (first: string | undefined, second: string | undefined, flags: ExportFlags, command: Command) => {
        const { client } = await currentConnection()
        // A lone argument that is an id names a run, so the file's name is missing.
        const file = second ?? (first && !isWholeId(first) ? first : command.error('Name the file to write.'))
        const names = namesIn(client, flags.run)
        const given =
          first === undefined || second === undefined
            ? (await names.run()).id
            : await names.id(await names.runId(first), 'branch')
        const path = resolve(file)
        await checkDestination(path)
        const format = flags.format ?? FORMATS_BY_ENDING[extname(file).toLowerCase()] ?? 'archive'
        const download = await requestExport(given, format, flags.includeIgnored)
        const bytes = await save(download, path)
        const held = heldBackFrom(download)
        printResult({ file: path, format, bytes, heldBack: held.files }, () =>
          [`Wrote ${file} (${formatBytes(bytes)}).`, describeHeldBack(held)].filter(Boolean).join('\n'),
        )
      },
    )
}
