import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import {
  AnabranchError,
  counted,
  type Environment,
  type FoundLog,
  type ImportProblem,
  type ImportReport,
  type RunId,
} from '@anabranch/core'
import { type InputFile, type Refusal, refusalOf } from '@anabranch/transcripts'
import { queues, workerPool } from '@anabranch/workspace'
import { unrelatedFolder } from '../../apply/unrelated-folder.ts'
import { type Engine, perEngine } from '../../engine.ts'
import { runOf } from '../../record/resolve.ts'
import { resolveFolder } from '../../runs/folders.ts'
import { viewRun } from '../../views/views.ts'
import { recordArchive } from '../archive/record.ts'
import { type Added, takeBackUnfinished } from './addition.ts'
import { receiveFrom } from './channel.ts'
import type { ImportMessage, RunMessage } from './messages.ts'
import type { jobs } from './read-imports.worker.ts'
import { recordLog } from './record-log.ts'

export interface ImportRequest {
  project: string | null
  task?: string
  environment?: Environment
}

export interface Destination {
  readonly project: string | null
  readonly environment: Environment
}

/** Takes the messages of one run. */
export interface Recorder {
  add(message: RunMessage): void
  publish(): Added
}

const pool = workerPool<typeof jobs>(import.meta.url, 'read-imports', 2)

/** One import at a time, so that two of the same log cannot both find it new. */
const turnsOf = perEngine(queues)

const homeOf = (environment: Environment) => environment.shell.HOME ?? homedir()

export async function findProjectLogs(
  engine: Engine,
  { project, environment = engine.environment }: { project: string; environment?: Environment },
  signal?: AbortSignal,
): Promise<FoundLog[]> {
  const folder = await resolveFolder(project, environment)
  return pool.run('find', { home: homeOf(environment), project: folder }, { signal })
}

export async function importPaths(
  engine: Engine,
  request: ImportRequest & { paths: string[] },
  signal?: AbortSignal,
) {
  const environment = request.environment ?? engine.environment
  const files = request.paths.map((name) => {
    const path = name.replace(/^~(?=\/|$)/, () => homeOf(environment))
    if (path.includes('\0') || (!isAbsolute(path) && !environment.folder)) {
      throw new AnabranchError('no-such-file', `${JSON.stringify(name)} is not a full path.`, {
        hint: 'Give the full path of a log, an archive or a folder of them.',
      })
    }
    return { name, path: resolve(environment.folder ?? '/', path) }
  })
  return importFiles(engine, files, request, signal)
}

/** Each run arrives whole or not at all. Files that are refused do not keep the others out. */
export async function importFiles(
  engine: Engine,
  files: InputFile[],
  request: ImportRequest,
  signal?: AbortSignal,
): Promise<ImportReport> {
  const environment = request.environment ?? engine.environment
  const project = request.project === null ? null : await resolveFolder(request.project, environment)
  const ended = AbortSignal.any([engine.closing, ...(signal ? [signal] : [])])
  const { added, problems, refused } = await turnsOf(engine)('import', () => {
    const messages = receiveFrom<ImportMessage>(
      (port) => pool.run('read', { files, project, port }, { transfer: [port] }),
      ended,
    )
    return record(engine, messages, { project, environment }, request.task)
  })
  if (added.length === 0) throw nothingImported(files, refused)
  return { runs: added.map(({ run }) => viewRun(engine, runOf(engine, run))), added, problems, refused }
}

async function record(
  engine: Engine,
  messages: AsyncIterable<ImportMessage>,
  to: Destination,
  task?: string,
) {
  const added = new Map<RunId, Added>()
  const problems: ImportProblem[] = []
  const refused: Refusal[] = []
  let recorder: Recorder | undefined
  let archive: string | undefined
  const archiveOf = new Map<RunId, string>()

  function take(message: RunMessage) {
    if (message.type === 'log') recorder = recordLog(engine, to, message.heading)
    else if (message.type === 'archive') recorder = recordArchive(engine, to, message, problems)
    else if (message.type !== 'whole') recorder?.add(message)
    else if (recorder) {
      const now = recorder.publish()
      if (archive !== undefined) archiveOf.set(now.run, archive)
      const { isNew, steps, branches } = added.get(now.run) ?? { isNew: now.isNew, steps: 0, branches: 0 }
      added.set(now.run, { run: now.run, isNew, steps: steps + now.steps, branches: branches + now.branches })
    }
  }

  async function abandon(refusals: readonly Refusal[]) {
    for (const refusal of refusals) refused.push(refusal)
    recorder = undefined
    await takeBackUnfinished(engine)
  }

  try {
    for await (const message of messages) {
      if (message.type === 'progress') {
        if (task) engine.live.progress({ task, label: 'Importing', done: message.done, total: message.total })
      } else if (message.type === 'flaws') {
        for (const problem of message.problems) problems.push(problem)
        await abandon(message.refused)
      } else {
        if (message.type === 'log') archive = undefined
        if (message.type === 'archive') archive = message.file
        try {
          take(message)
        } catch (error) {
          // Only the store can tell that an archive clashes with another run.
          if (archive === undefined || !(error instanceof AnabranchError)) throw error
          await abandon([refusalOf(archive, error)])
        }
        await setImmediate()
      }
    }
  } catch (error) {
    // A closing engine's store is gone, and the next start takes the import back.
    if (!engine.closing.aborted) await takeBackUnfinished(engine)
    throw error
  }
  for (const [run, file] of archiveOf) {
    const notice = await unrelatedFolder(engine, runOf(engine, run))
    if (!notice) continue
    const message = `${notice.message} You can read and fork the run, but not update or apply it there. \`anabranch checkout BRANCH DIR\` writes out a branch's files.`
    problems.push({ file, line: null, code: notice.code, message })
  }
  return { added: [...added.values()], problems, refused }
}

function nothingImported(files: readonly InputFile[], refused: readonly Refusal[]): AnabranchError {
  const [first, ...others] = refused
  if (!first) {
    return new AnabranchError('no-logs', `There is no log or archive in ${files[0]?.name}.`, {
      hint: 'In a folder, Anabranch reads the files that end in .jsonl, .json or .anabranch.',
    })
  }
  const { code, message, hint } = first.error
  const more =
    others.length > 0 ? ` ${counted(others.length, 'other file')} could not be imported either.` : ''
  return new AnabranchError(code, message + more, { hint })
}
