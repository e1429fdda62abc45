import { pace, workerPool } from '@anabranch/concurrency'
import { AnabranchError, type ObjectStore } from '@anabranch/core'
import { below, type FileEntry, inBatches } from '@anabranch/trees'
import picomatch from 'picomatch'
import type { GrepOptions, GrepOutcome } from '../api/types.ts'
import { listFiles } from '../disk/checkout.ts'
import { ifVisible, statOf } from '../disk/entries.ts'
import { type BranchFiles, outsideProject, type Resolved, resolvePath, withoutRoot } from './resolve.ts'
import type { jobs } from './search-files.worker.ts'

/** `content` is an entry of the tree, or a place on disk. */
type Candidate = { path: string; size: number; content: FileEntry | string; symlink: boolean }

const MAX_MATCHES = 500
const MAX_SEARCHED_BYTES = 50_000_000
const DEADLINE_MS = 10_000

const pool = workerPool<typeof jobs>(import.meta.url, 'search-files')

async function untrackedBelow(files: BranchFiles, directory: string, depth: number, found: Candidate[] = []) {
  for (const name of ifVisible(() => files.untracked.list(directory).sort()) ?? []) {
    await pace()
    const path = below(directory, name)
    const place = name === '.git' ? null : ifVisible(() => files.untracked.locate(path))
    const stats = place === null ? null : statOf(place)
    if (place === null || !stats) continue
    const symlink = stats.isSymbolicLink()
    if (stats.isFile() || symlink) found.push({ path, size: stats.size, content: place, symlink })
    else if (stats.isDirectory() && depth > 1) await untrackedBelow(files, path, depth - 1, found)
  }
  return found
}

/** As with git, ignored files are searched only where the search starts among them. */
async function candidatesAt(files: BranchFiles, start: Resolved): Promise<Candidate[]> {
  const { path } = start
  const tracked = (at: string, entry: FileEntry) => ({
    path: at,
    size: entry.size,
    content: entry,
    symlink: entry.type === 'symlink',
  })
  if (start.kind === 'missing') return []
  if (start.kind === 'tracked') return [tracked(path, start.entry)]
  if (start.kind === 'untracked') return [{ path, size: start.size, content: start.place, symlink: false }]
  if (start.tree === null || files.tracks === false)
    return untrackedBelow(files, path, Number.POSITIVE_INFINITY)
  const listed = await listFiles(files.objects, start.tree, below(path, ''))
  return listed.filter(([, entry]) => !entry.leftOut).map(([at, entry]) => tracked(at, entry))
}

export const noSuchFile = (given: string) =>
  new AnabranchError('no-such-file', `${given} does not exist.`, {
    hint: 'Check the path, or list the files with a glob.',
    kind: 'not-found',
  })

function startOf(files: BranchFiles, under: string): Resolved {
  const start = resolvePath(files, under)
  if (start.kind === 'missing') throw noSuchFile(under)
  return start
}

export async function globFiles(files: BranchFiles, given: string, under: string): Promise<string[]> {
  const relative = given.startsWith('/') ? withoutRoot(files.roots, given) : given
  if (relative === null || given.startsWith('~/')) throw outsideProject(files.roots, given)
  const from = given.startsWith('/') ? '' : startOf(files, under).path
  // A name such as `[id].tsx` is tried as it stands first.
  const literal = resolvePath(files, `./${below(from, relative)}`)
  if (literal.kind === 'tracked' || literal.kind === 'untracked') return [literal.path]
  const { base, glob, negated } = picomatch.scan(relative, { unescape: true })
  const whole = literal.kind === 'directory'
  const start = whole ? literal : resolvePath(files, `./${below(from, negated ? '' : base)}`)
  const pattern = whole ? '**' : negated ? relative : glob
  if (start.kind !== 'directory' || pattern === '') return []

  const match = async (candidates: Candidate[]) => {
    const paths = candidates.map(({ path }) => path.slice(below(start.path, '').length))
    const indexes = new Set(await pool.run('glob', { pattern, paths }, { deadlineMs: DEADLINE_MS }))
    return candidates.filter((_, index) => indexes.has(index)).map(({ path }) => path)
  }
  const found = await match(await candidatesAt(files, start))
  if (start.tree === null || files.tracks === false || pattern.includes('**')) return found
  // A pattern of fixed depth, such as `.env*`, cannot wander into node_modules, so it sees ignored files too.
  const ignored = await match(await untrackedBelow(files, start.path, pattern.split('/').length))
  return [...new Set([...found, ...ignored])].sort()
}

function compile(pattern: string, ignoreCase = false): RegExp {
  const source = pattern.replace(/^\(\?i\)/, '')
  const flags = (source === pattern && !ignoreCase ? '' : 'i') + (/\\p\{/i.test(source) ? 'u' : '')
  try {
    return new RegExp(source, flags)
  } catch (cause) {
    throw new AnabranchError('invalid-pattern', `${(cause as Error).message}.`, {
      hint: 'Give a JavaScript regular expression, and put a backslash before ( ) [ ] { } . * + ? to match one.',
      cause,
    })
  }
}

export async function grepFiles(
  files: BranchFiles & { objects: ObjectStore },
  given: string,
  under: string,
  signal?: AbortSignal,
  { glob, ignoreCase, context, filesOnly }: GrepOptions = {},
): Promise<GrepOutcome> {
  const pattern = compile(given, ignoreCase)
  const start = startOf(files, under)
  const candidates = await candidatesAt(files, start)
  const searched = candidates.filter(({ symlink, size }) => !symlink && size <= MAX_SEARCHED_BYTES)
  const matches: GrepOutcome['matches'][number][] = []
  for (const batch of inBatches(searched, ({ size }) => size)) {
    await pace()
    const contents = batch.map(({ path, content }) => ({
      path,
      content: typeof content === 'string' ? content : files.objects.readPrepared(content.hash),
    }))
    const job = {
      pattern,
      glob,
      under: start.path,
      context,
      filesOnly,
      limit: MAX_MATCHES + 1 - matches.length,
      files: contents,
    }
    matches.push(...(await pool.run('grep', job, { deadlineMs: DEADLINE_MS, signal })))
    if (matches.length > MAX_MATCHES) break
  }
  return { matches: matches.slice(0, MAX_MATCHES), truncated: matches.length > MAX_MATCHES }
}
