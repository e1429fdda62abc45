import { once } from 'node:events'
import { createWriteStream } from 'node:fs'
import { open, rm } from 'node:fs/promises'
import { PassThrough, Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import type { IgnoredRequest } from '@anabranch/core'
import {
  bindAll,
  type Needs,
  resolveBranch,
  resolveRun,
  runOf,
  viewBranch,
  viewGraph,
  viewLog,
  viewRun,
} from '@anabranch/graph'
import { htmlPage, markdownHeading } from '@anabranch/transcripts'
import { newScratchPath } from '../archive/scratch.ts'
import type { Privacy } from '../privacy/privacy.ts'
import { writeArchive } from './archive.ts'
import { stepRenderer } from './documents.ts'
import { type Secrets, secretsOf } from './secrets.ts'
import { selectRecords } from './select.ts'

const FORMATS = {
  archive: { extension: 'anabranch', type: 'application/gzip' },
  html: { extension: 'html', type: 'text/html; charset=utf-8' },
  markdown: { extension: 'md', type: 'text/markdown; charset=utf-8' },
}

/** Each write goes to another thread and back, which costs more than a short line does. */
const CHUNK_CHARACTERS = 256 * 1024

type Write = (text: string) => Promise<void>

/** The export is written whole before any of it is sent, so that a damaged object is an error, not half a file. */
async function download(
  deps: ExportsDeps,
  secrets: Secrets,
  { format, title, signal }: { format: keyof typeof FORMATS; title: string; signal: AbortSignal | undefined },
  produce: (write: Write) => Promise<void>,
) {
  const path = await newScratchPath(deps)
  const ended = AbortSignal.any([deps.closing, ...(signal ? [signal] : [])])
  const sink = format === 'archive' ? createGzip({ level: 1 }) : new PassThrough()
  const saved = pipeline(sink, createWriteStream(path, { mode: 0o600 }), { signal: ended })
  let held = ''
  const write: Write = async (text) => {
    held += text
    if (held.length < CHUNK_CHARACTERS) return
    const chunk = held
    held = ''
    if (sink.destroyed) await saved
    if (!sink.write(chunk)) await once(sink, 'drain')
  }
  try {
    produce(write).then(
      () => sink.end(held),
      (error: Error) => sink.destroy(error),
    )
    await saved
    const file = await open(path)
    const { extension, type } = FORMATS[format]
    const words = secrets
      .fromValue(title)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? ['run']
    const bytes = Readable.toWeb(file.createReadStream()) as ReadableStream<Uint8Array>
    const filename = `${words.slice(0, 8).join('-').slice(0, 80)}.${extension}`
    return { bytes, type, filename, heldBack: secrets.heldBack() }
  } finally {
    // The open file stays readable.
    await rm(path, { force: true })
  }
}

async function exportRun(
  deps: ExportsDeps,
  given: string,
  { format, ...request }: IgnoredRequest & { format: 'archive' | 'html' },
  signal?: AbortSignal,
) {
  const run = resolveRun(deps, given)
  // What is exported is chosen first, so that no step joins it after the search for secrets.
  const chosen = format === 'archive' ? selectRecords(deps, run) : viewGraph(deps, run)
  const secrets = await secretsOf(deps, run, request)
  return download(deps, secrets, { format, title: run.title, signal }, async (write) => {
    if (Array.isArray(chosen)) return writeArchive(deps, chosen, secrets, write)
    const graph = secrets.fromValue(chosen)
    const render = stepRenderer(deps, 'html', graph.steps, secrets)
    for await (const piece of htmlPage(graph, render)) await write(piece)
  })
}

async function exportBranch(
  deps: ExportsDeps,
  given: string,
  { format, ...request }: IgnoredRequest & { format: 'markdown' },
  signal?: AbortSignal,
) {
  const branch = resolveBranch(deps, given)
  const run = runOf(deps, branch.run)
  const log = viewLog(deps, branch)
  const secrets = await secretsOf(deps, run, request)
  const title = `${branch.number} ${branch.label} ${run.title}`
  return download(deps, secrets, { format, title, signal }, async (write) => {
    const steps = secrets.fromValue(log)
    await write(
      markdownHeading(secrets.fromValue(viewRun(deps, run)), secrets.fromValue(viewBranch(deps, branch))),
    )
    for await (const piece of stepRenderer(deps, format, steps, secrets)(steps)) await write(piece)
  })
}

export type ExportsDeps = Needs<'environments' | 'closing'> & { privacy: Privacy }

/** Runs and branches as archives, pages and Markdown. */
export const createExports = (deps: ExportsDeps) => ({
  ...bindAll(deps, { exportRun, exportBranch }),
  close() {},
})
