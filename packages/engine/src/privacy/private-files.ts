import { posix } from 'node:path'
import { passedVariables } from '@anabranch/commands'
import { pace } from '@anabranch/concurrency'
import {
  AnabranchError,
  type Environment,
  type Hash,
  type IgnoredRequest,
  type ObjectStore,
  type RunId,
  type RunRecord,
} from '@anabranch/core'
import { optionsOf, passedNames } from '@anabranch/graph'
import { ancestorsOf, EMPTY_TREE, type FileEntry, isFileIn, walkFiles } from '@anabranch/trees'
import { MAX_READ_BYTES } from '@anabranch/workspace'
import { addedByApplies } from './applied.ts'
import { ignoredByHand } from './by-hand.ts'
import type { PrivacyDeps } from './privacy.ts'
import { decode, type PrivateText, type Source } from './private-text.ts'

/** A larger file is not searched for the text of ignored ones. */
export const MAX_SEARCH_BYTES = 16_000_000

function normalized(given: string): string {
  const path = posix.normalize(given).replace(/(?<=.)\/$/, '')
  if (given !== '' && !/^(\/|\.\.(\/|$))/.test(path)) return path
  throw new AnabranchError('invalid-path', `${JSON.stringify(given)} is not a path inside the project.`, {
    hint: 'Name an ignored file or directory from the top of the project, or give "." for all of them.',
  })
}

export type PrivateFiles = Awaited<ReturnType<typeof privateFilesOf>>

/**
 * The files that a run's project has ignored or that the user wrote as ignored ones, but for those that the user lets out.
 * `objects` must hold every tree that is asked about, so pass the staged ones for a merge that is not stored yet.
 */
export async function privateFilesOf(
  deps: PrivacyDeps,
  run: RunRecord,
  request: IgnoredRequest,
  objects: ObjectStore = deps.store.objects,
) {
  const included = new Set(request.includeIgnored?.map(normalized))
  const ignored = await deps.workspace.ignored.ofProject(
    { run: run.id, project: run.project },
    {
      applied: await addedByApplies(deps, run),
      variables: (request.environment ?? deps.environment).shell,
    },
  )
  const ownTree = run.start.tree === EMPTY_TREE ? ignored.tree : run.start.tree
  const isIncluded = (path: string) => ['.', path, ...ancestorsOf(path)].some((at) => included.has(at))
  const isOpen = (path: string) =>
    isIncluded(path) || ignored.isInGit(path) || isFileIn(objects, ownTree, path)
  const byHand = await ignoredByHand(deps, run, ignored, ownTree)
  const files = [...ignored.files, ...byHand].filter(({ path }) => !isOpen(path))
  const paths = new Set(files.map(({ path }) => path))
  const unlisted = new Set(ignored.unlisted)
  // Two files of over a megabyte hardly ever have the same size by chance.
  const identityOf = ({ hash, size }: { hash: Hash | null; size: number }) =>
    size > MAX_READ_BYTES ? size : hash
  const byContent = new Map(
    files.filter(({ text }) => text?.trim() !== '').map((file) => [identityOf(file), file.path]),
  )
  // What `--env` passed counts as a line of an ignored `.env` would.
  const variables = [...passedInRun(deps, run.id, request.environment)]
    .flatMap(([name, values]) => [...values].map((value) => ({ path: `$${name}`, text: `${name}=${value}` })))
    .filter(({ path }) => !isIncluded(path))

  return {
    isIncluded,
    isEmpty: paths.size + unlisted.size + variables.length === 0,
    sources: [...files, ...variables].flatMap(({ path, text }): Source[] =>
      text ? [{ path, text, isProjects: true }] : [],
    ),

    /** For the files of a tree: the ignored path that each is, or lies under. */
    ignoredPathIn(tree: Hash) {
      const ignores = ignored.ignoredIn(objects, tree)
      return (path: string): string | undefined => {
        if (paths.has(path)) return path
        const directory = ancestorsOf(path).find((at) => unlisted.has(at))
        if (directory === undefined || isOpen(path)) return undefined
        // A new file that is tracked while the rule still holds was added on purpose.
        return ignored.exists(path) || !ignores(path) ? directory : undefined
      }
    },

    /** The ignored files and directories that the rules of one tree cover, and those of the next do not. */
    unignoredBetween(from: Hash, to: Hash): string[] {
      const [before, after] = [ignored.ignoredIn(objects, from), ignored.ignoredIn(objects, to)]
      return [...paths, ...unlisted].filter(
        (path) => before(path, unlisted.has(path)) && !after(path, unlisted.has(path)),
      )
    },

    isIgnoredIn: (tree: Hash, path: string) => ignored.ignoredIn(objects, tree)(path, unlisted.has(path)),

    /** The ignored file that has these very bytes. */
    originalOf: (entry: Pick<FileEntry, 'hash' | 'size'>) => byContent.get(identityOf(entry)),

    /** What the user's own tracked files hold is not private, even if an ignored file holds it too. */
    async allowTracked(text: PrivateText) {
      text.allow(run.project ?? '', 'user')
      for (const [path, entry] of walkFiles(objects, ownTree)) {
        if (text.isEmpty() && byContent.size === 0) return
        byContent.delete(identityOf(entry))
        text.allow(path, 'user')
        if (entry.size <= MAX_SEARCH_BYTES && !text.isEmpty())
          text.allow(decode(objects.read(entry.hash)), 'user')
        await pace()
      }
    },
  }
}

/** The values that a run's branches were given with `env`, as far as the server or the caller still has them. */
function passedInRun(deps: PrivacyDeps, run: RunId, caller?: Environment): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>()
  for (const branch of passedNames(deps).length > 0 ? deps.store.branches.ofRun(run) : []) {
    for (const environment of [deps.environments.of(branch), ...(caller ? [caller] : [])]) {
      const { values } = passedVariables(optionsOf(deps, branch).env, [environment])
      for (const [name, value] of Object.entries(values))
        found.set(name, (found.get(name) ?? new Set<string>()).add(value))
    }
  }
  return found
}
