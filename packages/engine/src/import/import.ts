import { isAbsolute, resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { homeOf } from '@anabranch/agent'
import { workerPool } from '@anabranch/concurrency'
import {
  AnabranchError,
  counted,
  type Environment,
  type FoundLog,
  type ImportProblem,
  type ImportReport,
  type RunId,
} from '@anabranch/core'
import { type Added, runOf, viewRun } from '@anabranch/graph'
import { type InputFile, type Refusal, refusalOf } from '@anabranch/transcripts'
import pLimit from 'p-limit'
import { resolveFolder } from '../runs/projects.ts'
import type { ImportsDeps } from './feature.ts'
import type { ImportMessage, RunMessage } from './messages.ts'
import type { jobs } from './read-imports.worker.ts'
import { recordArchive } from './record-archive.ts'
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

export async function findProjectLogs(
  deps: ImportsDeps,
  { project, environment = deps.environment }: { project: string; environment?: Environment },
  signal?: AbortSignal,
): Promise<FoundLog[]> {
  const folder = await resolveFolder(project, environment)
  return pool.run('find', { home: homeOf(environment), project: folder }, { signal })
}

export function filesAt(paths: readonly string[], environment: Environment): InputFile[] {
  return paths.map((name) => {
    const path = name.replace(/^~(?=\/|$)/, () => homeOf(environment))
    if (path.includes('\0') || (!isAbsolute(path) && !environment.folder)) {
      throw new AnabranchError('no-such-file', `${JSON.stringify(name)} is not a full path.`, {
        hint: 'Give the full path of a log, an archive or a folder of them.',
      })
    }
    return { name, path: resolve(environment.folder ?? '/', path) }
  })
}

/** Each run arrives whole or not at all. Files that are refused do not keep the others out. */
export function createImporter(deps: ImportsDeps) {
  // One import at a time, so that two of the same log cannot both find it new.
  const inTurn = pLimit(1)
  return async (files: InputFile[], request: ImportRequest, signal?: AbortSignal): Promise<ImportReport> => {
    const environment = request.environment ?? deps.environment
    const project = request.project === null ? null : await resolveFolder(request.project, environment)
    const ended = AbortSignal.any([deps.closing, ...(signal ? [signal] : [])])
    const { added, problems, refused } = await inTurn(async () => {
      const stop = new AbortController()
      const aborted = AbortSignal.any([ended, stop.signal])
      const { readable, writable: out } = new TransformStream<ImportMessage>({}, {}, { highWaterMark: 3 })
      pool
        .run('read', { files, project, out }, { transfer: [out], signal: aborted })
        .catch((error) => stop.abort(error))
      const messages = readable.pipeThrough(new TransformStream(), { signal: aborted })
      return record(deps, messages, { project, environment }, request.task).catch((error) => {
        stop.abort()
        throw error
      })
    })
    if (added.length === 0) throw nothingImported(files, refused)
    return { runs: added.map(({ run }) => viewRun(deps, runOf(deps, run))), added, problems, refused }
  }
}

async function record(
  deps: ImportsDeps,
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
    if (message.type === 'log') recorder = recordLog(deps, to, message.heading)
    else if (message.type === 'archive') recorder = recordArchive(deps, to, message, problems)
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
    await deps.importer.takeBack()
  }

  try {
    for await (const message of messages) {
      if (message.type === 'progress') {
        if (task) deps.events.progress({ task, label: 'Importing', done: message.done, total: message.total })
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
    if (!deps.closing.aborted) await deps.importer.takeBack()
    throw error
  }
  for (const [run, file] of archiveOf) {
    const notice = await deps.apply.unrelatedFolder(runOf(deps, run))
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
