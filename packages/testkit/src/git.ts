import { execFileSync } from 'node:child_process'
import { type FileSpec, type Files, tempFolder, writeFiles } from './folders.ts'

const IDENTITY = { NAME: 'Test', EMAIL: 'test@example.invalid', DATE: '2026-01-01T00:00:00Z' }

/** Runs git without the user's configuration or identity, and returns what it printed. */
export function git(folder: string, ...args: string[]): string {
  const identity = Object.entries(IDENTITY).flatMap(([field, value]) => [
    [`GIT_AUTHOR_${field}`, value],
    [`GIT_COMMITTER_${field}`, value],
  ])
  // Without HOME, git finds no global configuration, ignore file or attributes.
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...Object.fromEntries(identity) }
  const options = { cwd: folder, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 } as const
  return execFileSync('git', ['-c', 'maintenance.auto=false', ...args], options).trimEnd()
}

export interface GitRepository {
  readonly folder: string
  git(...args: string[]): string
  /** Writes the files, commits everything, and returns the commit's id. */
  commit(files?: Record<string, FileSpec | null>, message?: string): string
}

/** A temporary repository on `main`, with `files` as its first commit. */
export function gitRepository(files: Files = {}): GitRepository {
  const folder = tempFolder()
  const repository: GitRepository = {
    folder,
    git: (...args) => git(folder, ...args),
    commit(changes = {}, message = 'Change files') {
      writeFiles(folder, changes)
      git(folder, 'add', '--all')
      git(folder, 'commit', '--quiet', '--allow-empty', '--message', message)
      return git(folder, 'rev-parse', 'HEAD')
    },
  }
  git(folder, 'init', '--quiet', '--initial-branch=main')
  repository.commit(files, 'Start')
  return repository
}
