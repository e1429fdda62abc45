import type { Files, ObjectReader } from '@anabranch/core'
import { entryAt, isLeftOut } from '@anabranch/trees'
import type { Access, FileView, Scope } from '@anabranch/workspace'
import { Bytes } from '../wire/frames.ts'
import { isWorkerLost } from '../wire/peer.ts'
import type { WireFiles } from '../wire/requests.ts'
import type { Fleet } from './fleet.ts'
import { holderOf, localPart } from './layers.ts'
import { portable, type Worker } from './worker.ts'

/** Asks the worker that holds some files' layers. If that one is gone for good, `otherwise` answers. */
export async function askHolder<T>(
  fleet: Fleet,
  scope: Scope,
  files: Files,
  ask: (worker: Worker, files: WireFiles) => Promise<T>,
  otherwise: () => Promise<T>,
): Promise<T> {
  const holder = holderOf(files)
  const use = holder && (await fleet.poolHolding(scope, holder)?.take(files, {}))
  if (!use) return otherwise()
  try {
    return await (use.worker.id === holder ? ask(use.worker, await use.worker.send(files)) : otherwise())
  } catch (error) {
    if (isWorkerLost(error)) return otherwise()
    throw error
  } finally {
    use.end()
  }
}

interface ViewRequest {
  readonly scope: Scope
  readonly files: Files
  readonly variables: Access['variables'] | undefined
  /** The same tree, with the project's ignored files. */
  readonly local: FileView
}

/** Files whose layers a worker holds. A tracked file is here too, and needs no worker. */
export function remoteView(
  fleet: Fleet,
  objects: ObjectReader,
  { scope, files, variables: given, local }: ViewRequest,
): FileView {
  const variables = given && portable(given)

  function isTrackedFile(path: string) {
    const root = `${scope.project}/`
    const entry = entryAt(objects, files.tree, path.startsWith(root) ? path.slice(root.length) : path)
    return (entry?.type === 'file' || entry?.type === 'executable') && !isLeftOut(entry)
  }

  const ask = <T>(
    path: string | null,
    here: () => Promise<T>,
    there: (
      worker: Worker,
      at: { scope: Scope; files: WireFiles; variables?: Access['variables'] },
    ) => Promise<T>,
  ) =>
    path !== null && isTrackedFile(path)
      ? here()
      : askHolder(fleet, scope, files, (worker, files) => there(worker, { scope, files, variables }), here)

  return {
    stat: async (path) =>
      ask(
        path,
        () => local.stat(path),
        (worker, at) => worker.call('stat', { ...at, path }),
      ),
    read: async (path) =>
      ask(
        path,
        () => local.read(path),
        async (worker, at) => {
          const found = await worker.call('read', { ...at, path })
          return { path: found.path, bytes: found.bytes.data }
        },
      ),
    write: async (path, bytes) =>
      ask(
        path,
        async () => {
          const written = await local.write(path, bytes)
          const isTracked = written.files.layers === localPart(files).layers
          return {
            path: written.path,
            files: { ...written.files, layers: isTracked ? files.layers : written.files.layers },
          }
        },
        async (worker, at) => {
          const written = await worker.call('write', { ...at, path, bytes: new Bytes(bytes) })
          return { path: written.path, files: await worker.receive(written.files, files) }
        },
      ),
    glob: (pattern, under) =>
      ask(
        null,
        () => local.glob(pattern, under),
        async (worker, at) => [...(await worker.call('glob', { ...at, pattern, under }))],
      ),
    grep: (pattern, under, signal, options) =>
      ask(
        null,
        () => local.grep(pattern, under, signal, options),
        (worker, at) => worker.call('grep', { ...at, pattern, under, options }, { signal }),
      ),
  }
}
