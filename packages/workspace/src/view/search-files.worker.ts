import { readFileSync } from 'node:fs'
import { serveJobs } from '@anabranch/concurrency'
import type { PreparedObject } from '@anabranch/core'
import { decodeText, openPrepared } from '@anabranch/trees'
import picomatch from 'picomatch'
import type { GrepOptions, GrepOutcome } from '../api/types.ts'
import { ifVisible } from '../disk/entries.ts'

interface GrepJob extends GrepOptions {
  under?: string
  pattern: RegExp
  limit: number
  /** `content` is an object, or a place on disk. */
  files: { path: string; content: PreparedObject | string }[]
}

const MAX_LINE = 400

/** Of a long line, such as a minified file's, the part around the match. */
function excerpt(line: string, at: number): string {
  if (line.length <= MAX_LINE) return line
  const start = Math.max(0, at - MAX_LINE / 4)
  const part = line.slice(start, start + MAX_LINE).replace(/\p{Cs}/gu, '')
  return `${start > 0 ? '…' : ''}${part}${start + MAX_LINE < line.length ? '…' : ''}`
}

function fileFilter(glob: string, under = '') {
  const wanted = glob.replace(/^!/, '')
  const test = picomatch(wanted, { dot: true, flags: 's', basename: !wanted.includes('/') })
  return (path: string) =>
    (test(path) || test(path.slice(under.length).replace(/^\//, ''))) === (wanted === glob)
}

function grep({ pattern, limit, files, glob, under, context = 0, filesOnly }: GrepJob) {
  const matches: GrepOutcome['matches'][number][] = []
  const isWanted = glob === undefined ? () => true : fileFilter(glob, under)
  const around = filesOnly ? 0 : context
  for (const { path, content } of files.filter((file) => isWanted(file.path))) {
    const bytes = typeof content === 'string' ? ifVisible(() => readFileSync(content)) : openPrepared(content)
    const lines = bytes && decodeText(bytes)?.split(/\r?\n/)
    if (!lines) continue
    if (lines.at(-1) === '') lines.pop()
    const found = lines.map((line) => line.search(pattern))
    let next = 0
    for (const [index, at] of found.entries()) {
      if (at < 0) continue
      for (next = Math.max(next, index - around); next <= index + around && next < lines.length; next++) {
        const column = found[next] as number
        const text = excerpt(lines[next] as string, column)
        if (matches.push({ path, line: next + 1, text, ...(column < 0 && { isContext: true }) }) >= limit)
          return matches
      }
      if (filesOnly) break
    }
  }
  return matches
}

/** The indexes of the paths that match. */
function glob({ pattern, paths }: { pattern: string; paths: string[] }): number[] {
  const matches = picomatch(pattern, { dot: true, flags: 's' })
  return paths.flatMap((path, index) => (matches(path) ? [index] : []))
}

export const jobs = serveJobs({ grep, glob })
