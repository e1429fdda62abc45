import { isUtf8 } from 'node:buffer'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { systemCode } from '@anabranch/core'

type Content = string | Uint8Array

export type FileSpec = Content | { content: Content; executable: true } | { symlink: string }

/** Keyed by relative path, with forward slashes. */
export type Files = Record<string, FileSpec>

const madeFolders: string[] = []

/** A new folder, by its real path, which `removeTempFolders` removes. */
export function tempFolder(files: Files = {}): string {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'anabranch-test-')))
  madeFolders.push(folder)
  writeFiles(folder, files)
  return folder
}

export function removeTempFolders(): void {
  for (const folder of madeFolders.splice(0)) {
    const remove = () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    try {
      remove()
    } catch (error) {
      if (systemCode(error) !== 'EACCES' && systemCode(error) !== 'ENOTEMPTY') throw error
      unlockFolders(folder)
      remove()
    }
  }
}

/** Overlay mounts and tests of permissions leave folders that their owner cannot enter. */
function unlockFolders(folder: string): void {
  fs.chmodSync(folder, 0o700)
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlockFolders(join(folder, entry.name))
  }
}

/** Replaces whatever is at each path. `null` deletes. */
export function writeFiles(folder: string, files: Readonly<Record<string, FileSpec | null>>): void {
  for (const [name, spec] of Object.entries(files)) {
    const path = join(folder, name)
    fs.rmSync(path, { recursive: true, force: true })
    if (spec === null) continue
    fs.mkdirSync(dirname(path), { recursive: true })
    if (typeof spec === 'string' || spec instanceof Uint8Array) fs.writeFileSync(path, spec)
    else if ('symlink' in spec) fs.symlinkSync(spec.symlink, path)
    else fs.writeFileSync(path, spec.content, { mode: 0o755 })
  }
}

/**
 * A folder's files in the shape that `writeFiles` takes: a string where the bytes are UTF-8, else a Buffer.
 * `skip` lists relative paths to leave out, such as `.git`.
 */
export function readFiles(folder: string, { skip = [] }: { skip?: readonly string[] } = {}): Files {
  const list = (prefix: string): [string, FileSpec][] =>
    fs
      .readdirSync(join(folder, prefix))
      .sort()
      .map((name) => prefix + name)
      .filter((name) => !skip.includes(name))
      .flatMap((name) => {
        const stats = fs.lstatSync(join(folder, name))
        return stats.isDirectory() ? list(`${name}/`) : [[name, readFile(join(folder, name), stats)]]
      })
  return Object.fromEntries(list(''))
}

function readFile(path: string, stats: fs.Stats): FileSpec {
  if (stats.isSymbolicLink()) return { symlink: fs.readlinkSync(path) }
  if (!stats.isFile()) throw new Error(`${path} is neither a file nor a symlink: list it in \`skip\`.`)
  const bytes = fs.readFileSync(path)
  const content = isUtf8(bytes) ? bytes.toString() : bytes
  return stats.mode & 0o100 ? { content, executable: true } : content
}
