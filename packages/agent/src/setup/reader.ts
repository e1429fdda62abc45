import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { isCallerError, type Notice, systemCode } from '@anabranch/core'
import { decodeText } from '@anabranch/trees'
import type { FileView } from '@anabranch/workspace'

const MAX_BYTES = 4_000_000
const MAX_CHARACTERS = 40_000
const MAX_FOLDER_DEPTH = 5

/** Its path is where links lead: relative within the project, and absolute outside it. */
export interface SetupText {
  readonly path: string
  readonly text: string
}

export interface ReaderOptions {
  project: string | null
  /** A branch's files. Left out, the project is read from the user's folder. */
  view?: FileView
  /** Real paths outside the project that may be read. */
  allowed: readonly string[]
}

export type SetupReader = ReturnType<typeof createReader>

const isOutside = (path: string) => isAbsolute(path) || path === '..' || path.startsWith('../')

/** Reads instructions, skills and commands. What it cannot or may not read becomes a notice. */
export function createReader({ project, view, allowed }: ReaderOptions) {
  const notices: Notice[] = []
  const refused = new Set<string>()

  function notice(code: string, path: string, message: string): undefined {
    if (!notices.some((each) => each.message === message)) notices.push({ code, path, message })
  }

  function textFrom(path: string, bytes: Uint8Array): SetupText | undefined {
    const text = decodeText(bytes)?.replace(/\r\n?/g, '\n').trim()
    if (text === undefined)
      return notice('instructions-left-out', path, `${path} is not text, so it was left out.`)
    if (text.length <= MAX_CHARACTERS) return { path, text }
    notice('instructions-cut', path, `The agent was given only the first 40,000 characters of ${path}.`)
    const start = text.slice(0, MAX_CHARACTERS).replace(/\n[^\n]{0,500}$|[\uD800-\uDBFF]$/, '')
    return { path, text: `${start}\n\n[${path} is cut short here. Read the file for the rest.]` }
  }

  async function fromView(files: FileView, path: string) {
    const file = await files.read(path)
    return textFrom(file.path, file.bytes)
  }

  async function fromDisk(folder: string, path: string) {
    const real = await realpath(resolve(folder, path))
    const inner = relative(folder, real)
    if (!isOutside(inner) && view) return fromView(view, inner)
    const stats = await stat(real)
    if (!stats.isFile()) return undefined
    if (isOutside(inner) && !allowed.includes(real)) {
      refused.add(real)
      const message = `${real} is outside the project, so it was not read. Allow it on the start screen, or with \`anabranch instructions --allow\` and that path.`
      return notice('instructions-need-consent', real, message)
    }
    if (stats.size > MAX_BYTES)
      return notice('instructions-left-out', path, `${path} is over 4 MB, so it was left out.`)
    return textFrom(isOutside(inner) ? real : inner, await readFile(real))
  }

  async function follow(path: string) {
    try {
      if (view && !isOutside(path)) return await fromView(view, path)
    } catch (error) {
      if (!isCallerError(error) || error.code !== 'outside-project') throw error
    }
    // Only the user's own folder says where a link leads, since an agent can make links in a branch.
    return project === null ? undefined : fromDisk(project, path)
  }

  /** Nothing where there is no such file. */
  async function read(path: string): Promise<SetupText | undefined> {
    try {
      return await follow(path)
    } catch (error) {
      const code = isCallerError(error) ? error.code : systemCode(error)
      if (!code) throw error
      if (['no-such-file', 'is-a-directory', 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(code))
        return undefined
      return notice('instructions-left-out', path, `${path} could not be read: ${(error as Error).message}`)
    }
  }

  async function namesIn(folder: string): Promise<string[]> {
    if (project === null) return []
    try {
      return (await readdir(resolve(project, folder))).filter((name) => !name.startsWith('.')).sort()
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? ''))
        notice('instructions-left-out', folder, `${folder} could not be read: ${(error as Error).message}`)
      return []
    }
  }

  /** The Markdown files below a folder of the user's, through links too. */
  async function markdownIn(folder: string, depth = MAX_FOLDER_DEPTH): Promise<string[]> {
    const found: string[] = []
    for (const name of await namesIn(folder)) {
      if (name.endsWith('.md')) found.push(join(folder, name))
      else if (depth > 1) found.push(...(await markdownIn(join(folder, name), depth - 1)))
    }
    return found
  }

  return { read, namesIn, markdownIn, notice, notices, refused }
}
