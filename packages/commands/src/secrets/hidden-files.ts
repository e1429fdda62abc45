import { posix } from 'node:path'
import { AnabranchError, type Files, isCallerError, type ObjectStore, type RunRecord } from '@anabranch/core'
import { changedFiles, decodeText, walkFiles } from '@anabranch/trees'
import { type FileView, MAX_READ_BYTES, pathMatcher, type Scope, type Workspace } from '@anabranch/workspace'
import { LRUCache } from 'lru-cache'
import type { Secret } from './mask.ts'
import { valuesIn } from './values.ts'

/** A glob may be an absolute path in the project. */
const relativeTo = (project: string | null, globs: readonly string[]) =>
  globs.map((glob) => (project && glob.startsWith(`${project}/`) ? glob.slice(project.length) : glob))

const secretsIn = (source: string, text: string | null): Secret[] =>
  valuesIn(text ?? '').map((value) => ({ value, source }))

/** A path that names nothing readable has no values. */
function orNothing(error: unknown): never[] {
  if (isCallerError(error)) return []
  throw error
}

const readSecrets = (view: FileView, path: string) =>
  view
    .read(path)
    .then(({ bytes }) => (bytes.length > MAX_READ_BYTES ? [] : secretsIn(path, decodeText(bytes))), orNothing)

/** Finds the values in hidden files. Those that the project had count too, so moving a file unmasks nothing. */
export function hiddenValues(objects: ObjectStore, workspace: Workspace) {
  // It expires because the user may change the folder, and update a branch from it.
  const ofProjects = new LRUCache<string, { paths: string[]; secrets: Secret[] }>({ max: 64, ttl: 30_000 })

  async function readProject(run: RunRecord, scope: Scope, isHidden: (path: string) => boolean) {
    const listing = await workspace.ignored.ofProject(scope, { applied: new Set(), variables: {} })
    const ignored = listing.files.filter(({ path }) => isHidden(path))
    const tracked = Array.from(walkFiles(objects, run.start.tree), ([path]) => path).filter(isHidden)
    const secrets = ignored.flatMap(({ path, text }) => secretsIn(path, text))
    for (const path of tracked) secrets.push(...(await readSecrets(workspace.view(scope, run.start), path)))
    return { paths: ignored.map(({ path }) => path), secrets }
  }

  return async (run: RunRecord, scope: Scope, files: Files, hide: readonly string[]): Promise<Secret[]> => {
    const globs = relativeTo(run.project, hide)
    const isHidden = pathMatcher(globs)
    const key = JSON.stringify([run.id, globs])
    const project = ofProjects.get(key) ?? (await readProject(run, scope, isHidden))
    if (!ofProjects.has(key)) ofProjects.set(key, project)

    const view = workspace.view(scope, files)
    const changed = await changedFiles(objects, run.start.tree, files.tree)
    const paths = [...project.paths, ...changed.map(({ path }) => path).filter(isHidden)]
    // These reach the ignored files that only this branch has.
    for (const glob of globs)
      paths.push(...(await view.glob(glob.replace(/^(\/|\*\*\/)/, '')).catch(orNothing)))
    const secrets = [...project.secrets]
    for (const path of new Set(paths)) secrets.push(...(await readSecrets(view, path)))
    return secrets
  }
}

/** A view for the model, in which hidden files can be neither found, read nor written. */
export function withoutHidden(view: FileView, project: string | null, hide: readonly string[]): FileView {
  const isHidden = pathMatcher(relativeTo(project, hide))
  const root = project ?? '/'

  /** Both the path as it was given and where its symlinks lead must be open. */
  async function check(given: string) {
    const { path } = await view.stat(given)
    if (!isHidden(path) && !isHidden(posix.relative(root, posix.resolve(root, given)))) return
    throw new AnabranchError('hidden-file', `The user has hidden ${given} from you.`, {
      hint: 'Programs that you run can still use it. Do not print it, and ask the user if it must change.',
      kind: 'forbidden',
    })
  }

  return {
    ...view,
    read: (path) => check(path).then(() => view.read(path)),
    write: (path, bytes) => check(path).then(() => view.write(path, bytes)),
    glob: async (...search) => (await view.glob(...search)).filter((path) => !isHidden(path)),
    async grep(pattern, under, signal, options) {
      if (under) await check(under)
      const { matches, truncated } = await view.grep(pattern, under, signal, options)
      return { truncated, matches: matches.filter(({ path }) => !isHidden(path)) }
    },
  }
}
