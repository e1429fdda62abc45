import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'

/** A version is null where the file is absent, or is not a plain file. */
export interface ConflictedFile {
  readonly commit: string
  readonly path: string
  readonly base: Buffer | null
  readonly ours: Buffer | null
  readonly theirs: Buffer | null
  readonly committed: Buffer | null
}

const NO_OBJECT = '0'.repeat(40)

/** Merges the parents of every two-parent commit again. Needs git 2.39, and writes nothing to the repository. */
export function replayMerges(repository: string): { merges: number; files: ConflictedFile[] } {
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_NO_LAZY_FETCH: '1' }
  const git = (args: string, lines: readonly string[] = []) =>
    execFileSync('git', ['-C', repository, ...args.split(' ')], {
      env,
      input: lines.map((line) => `${line}\n`).join(''),
      maxBuffer: 2 ** 31,
    })
  const folder = String(git('rev-parse --path-format=absolute --git-common-dir')).trim()
  env.GIT_ALTERNATE_OBJECT_DIRECTORIES = join(folder, 'objects')
  env.GIT_OBJECT_DIRECTORY = tempFolder()

  const merges = String(git('rev-list --parents --min-parents=2 --max-parents=2 HEAD')).match(/.+/g) ?? []
  const parents = merges.map((line) => line.slice(line.indexOf(' ') + 1))
  const output = String(git('merge-tree --stdin --no-messages --allow-unrelated-histories', parents))
  // Each merge gives its status, its tree, and then `mode object stage<tab>path` for each version in conflict.
  const found = output.split('\0\0').flatMap((report, index) => {
    const stages = new Map<string, string[]>()
    for (const [, object = '', stage, path = ''] of report.matchAll(/\0\d+ (\w+) ([123])\t([^\0]+)/g)) {
      stages.set(
        path,
        (stages.get(path) ?? [NO_OBJECT, NO_OBJECT, NO_OBJECT]).with(Number(stage) - 1, object),
      )
    }
    const commit = merges[index]?.split(' ')[0] as string
    return [...stages].map(([path, objects]) => ({ commit, path, names: [...objects, `${commit}:${path}`] }))
  })

  const batch = git(
    'cat-file --batch',
    found.flatMap(({ names }) => names),
  )
  let at = 0
  function next(): Buffer | null {
    const start = batch.indexOf('\n', at) + 1
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(batch.toString('utf8', at, start)) ?? []
    at = type ? start + Number(size) + 1 : start
    return type === 'blob' ? batch.subarray(start, at - 1) : null
  }
  const files = found.map(({ commit, path }) => ({
    commit,
    path,
    base: next(),
    ours: next(),
    theirs: next(),
    committed: next(),
  }))
  return { merges: merges.length, files }
}
