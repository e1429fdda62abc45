import { readFileSync } from 'node:fs'
import { serveJobs } from '@anabranch/concurrency'
import type { PreparedObject } from '@anabranch/core'
import { isBinary, openPrepared } from '@anabranch/trees'
import picomatch from 'picomatch'
import { ifVisible } from '../disk/entries.ts'

interface GrepJob {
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

function grep({ pattern, limit, files }: GrepJob) {
  const matches: { path: string; line: number; text: string }[] = []
  for (const { path, content } of files) {
    const bytes = typeof content === 'string' ? ifVisible(() => readFileSync(content)) : openPrepared(content)
    if (!bytes || isBinary(bytes)) continue
    const lines = new TextDecoder().decode(bytes).split(/\r?\n/)
    if (lines.at(-1) === '') lines.pop()
    for (const [index, line] of lines.entries()) {
      const at = line.search(pattern)
      if (at >= 0 && matches.push({ path, line: index + 1, text: excerpt(line, at) }) >= limit) return matches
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
