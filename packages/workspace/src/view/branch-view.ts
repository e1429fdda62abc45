import { join } from 'node:path'
import type { Files } from '@anabranch/core'
import { below, EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { FileView, Scope } from '../api/types.ts'
import { EMPTY_HOME, temporaryAliasOf } from '../layers/homes.ts'
import { type FileWrite, joinLayers, splitLayers } from '../layers/parts.ts'
import { projectPaths, type Runner } from '../layers/runner.ts'
import { untrackedOfStack } from '../layers/stacks.ts'
import { layerWith } from '../layers/written.ts'
import { homeOf, type Variables } from '../shell/variables.ts'
import { withoutRoot } from './resolve.ts'
import { openView } from './view.ts'

interface ViewRequest {
  readonly scope: Scope
  readonly files: Files
  /** Those of the branch's commands. Without them, only the project is in view. */
  readonly variables?: Variables
  onWrite(write: FileWrite): void
}

const TEMPORARY_ALIAS = new RegExp(`^${temporaryAliasOf('[0-9a-f]+')}(?=/|$)`)

/** A branch's project, and its `/tmp` and home. A path goes to the one that a command would find it in. */
export function branchView(context: Context, runner: Runner, request: ViewRequest): FileView {
  const { scope, files, variables, onWrite } = request
  const parts = splitLayers(files)
  const roots = projectPaths(scope)

  function written(part: FileWrite['part'], path: string, changed: Files): Files {
    const next = joinLayers({ ...parts, [part]: changed })
    onWrite({ part, path, from: files.layers, to: next.layers })
    return next
  }

  const project = openView(context, scope.run, {
    files,
    roots,
    tracks: true,
    untracked: () => runner.untrackedOf(scope, parts.project),
    writeUntracked: async (write) =>
      written('project', write.path, await runner.writeUntracked(scope, parts.project, write)),
  })

  function inHome(folder: 'tmp' | 'home', roots: string[]): FileView {
    const stack = runner.homes.load(scope.run, parts.home) ?? EMPTY_HOME
    const { locate, list } = untrackedOfStack(context.objects, stack, EMPTY_TREE)
    const inside = (path: string) => join(folder, path)
    return openView(context, scope.run, {
      files: { tree: EMPTY_TREE, layers: files.layers },
      roots,
      tracks: false,
      untracked: async () => ({ locate: (path) => locate(inside(path)), list: (path) => list(inside(path)) }),
      async writeUntracked(write) {
        const path = inside(write.path)
        const added = await runner.homes.add(scope, stack, (root) =>
          layerWith({ ...write, path }, stack, root),
        )
        return written('home', path, added.files)
      },
    })
  }

  /** The view that has a path, the path within it, and how to name its results. */
  function route(given: string) {
    const asGiven = { view: project, path: given, name: (path: string) => path }
    if (!variables) return asGiven
    const { confinesFiles } = runner.can
    const home = homeOf(variables)
    const expanded = confinesFiles ? given.replace(/^~(?=\/|$)/, () => home.given) : given
    if (withoutRoot(roots, expanded) !== null) return { ...asGiven, path: expanded }
    const alias = TEMPORARY_ALIAS.exec(given)?.[0]
    const areas: ['tmp' | 'home', string[]][] = confinesFiles
      ? [
          ['home', [home.given, home.real]],
          ['tmp', ['/tmp', '$TMPDIR']],
        ]
      : [['tmp', [...(alias ? [alias] : []), '$TMPDIR']]]
    for (const [folder, roots] of areas) {
      const path = withoutRoot(roots, expanded)
      const name = (path: string) => below(roots[0] ?? '', path)
      if (path !== null)
        return { view: inHome(folder, roots), path: expanded.startsWith('/') ? expanded : `./${path}`, name }
    }
    return asGiven
  }

  async function at<T extends { path: string }>(
    given: string,
    work: (view: FileView, path: string) => Promise<T>,
  ) {
    const { view, path, name } = route(given)
    const result = await work(view, path)
    return { ...result, path: name(result.path) }
  }

  return {
    stat: (given) => at(given, (view, path) => view.stat(path)),
    read: (given) => at(given, (view, path) => view.read(path)),
    write: (given, bytes) => at(given, (view, path) => view.write(path, bytes)),
    async glob(pattern, under = '') {
      const isAbsolute = /^(\/|~\/|\$TMPDIR\/)/.test(pattern)
      const { view, path, name } = route(isAbsolute ? pattern : under)
      const found = isAbsolute ? await view.glob(path.replace(/^\.\//, '')) : await view.glob(pattern, path)
      return found.map(name)
    },
    async grep(pattern, under = '', signal, options) {
      const { view, path, name } = route(under)
      const { matches, truncated } = await view.grep(pattern, path, signal, options)
      return { matches: matches.map((match) => ({ ...match, path: name(match.path) })), truncated }
    },
  }
}
