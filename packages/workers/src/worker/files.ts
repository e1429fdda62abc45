import {
  appendFileSync,
  chmodSync,
  createReadStream,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { pace } from '@anabranch/concurrency'
import { openPrepared } from '@anabranch/trees'
import { Bytes } from '../wire/frames.ts'
import type { Requests, WireObject } from '../wire/requests.ts'
import type { WorkerContext } from './context.ts'
import type { Handlers } from './handlers.ts'

const REPLY_BYTES = 4_000_000

/** The calls that move objects and untracked files, and those of the file tools. */
export function fileHandlers({ objects, workspace, place, fromWire, toWire, variablesOf }: WorkerContext) {
  const offered = new Map<string, string>()
  const viewOf = async ({ scope, files, variables }: Omit<Requests['stat'], 'path'>) =>
    workspace.view(scope, await fromWire(scope.run, files), variables && variablesOf(variables))
  const recall = (key: string) =>
    existsSync(place(`arrivals/${key}`)) ? readFileSync(place(`arrivals/${key}`), 'utf8') || null : null

  return {
    lacks: ({ hashes }) => hashes.filter((hash) => !objects.has(hash)),
    async put({ objects: sent }) {
      for (const { hash, encoding, data } of sent) {
        await pace()
        const object = { hash, encoding, data: data.data }
        // A list of chunks is checked whenever it is read.
        if (encoding !== 'chunks') openPrepared(object)
        objects.writePrepared([object])
      }
    },
    /** As many of the first as fit in one reply. */
    get({ hashes }) {
      const found: WireObject[] = []
      let size = 0
      for (const hash of hashes) {
        const { encoding, data } = objects.readPrepared(hash)
        found.push({ hash, encoding, data: new Bytes(data) })
        size += data.length
        if (size > REPLY_BYTES) break
      }
      return found
    },

    lacksFiles({ keys }) {
      const held = new Set(readdirSync(place('received')))
      return keys.filter((key) => !held.has(key))
    },
    async putFiles({ parts }) {
      for (const { key, at, data, last } of parts) {
        await pace()
        const partial = place(`received/${key}.part`)
        if (at === 0) writeFileSync(partial, data.data)
        else appendFileSync(partial, data.data)
        if (!last) continue
        utimesSync(partial, last.mtimeMs / 1000, last.mtimeMs / 1000)
        chmodSync(partial, (last.mode & 0o777) | 0o400)
        renameSync(partial, place(`received/${key}`))
      }
    },
    unpackSeed: ({ scope, seed }) => workspace.transfer.unpackSeed(scope, seed, place('received')),
    async listGit({ scope, files }) {
      const choice = { wants: () => false, withCredentials: true }
      const { seed, contents } = await workspace.transfer.describe(
        scope,
        await fromWire(scope.run, files),
        choice,
      )
      return seed.git.flatMap(({ path, key = '' }) => {
        const file = contents.get(key)
        if (!file || !path.startsWith('.git/')) return []
        offered.set(key, file.place)
        return { path: path.slice('.git/'.length), key }
      })
    },
    async getFile({ key, at }) {
      const data = await buffer(
        createReadStream(offered.get(key) ?? '', { start: at, end: at + REPLY_BYTES - 1 }),
      )
      return { data: new Bytes(data), isLast: data.length < REPLY_BYTES }
    },
    remember: ({ key, layers }) => writeFileSync(place(`arrivals/${key}`), layers ?? ''),
    recall: ({ key }) => recall(key),
    collect: ({ run, live }) =>
      workspace.collect(run, [
        ...live,
        ...readdirSync(place('arrivals')).flatMap((key) => recall(key) ?? []),
      ]),
    abandon: ({ scope }) => workspace.abandon(scope),

    stat: async (request) => (await viewOf(request)).stat(request.path),
    async read(request) {
      const { path, bytes } = await (await viewOf(request)).read(request.path)
      return { path, bytes: new Bytes(bytes) }
    },
    async write(request) {
      const { path, files } = await (await viewOf(request)).write(request.path, request.bytes.data)
      return { path, files: toWire(request.scope.run, files) }
    },
    glob: async (request) => (await viewOf(request)).glob(request.pattern, request.under),
    grep: async (request, { signal }) =>
      (await viewOf(request)).grep(request.pattern, request.under, signal, request.options),
    named: async ({ scope, files, words }) =>
      workspace.ignored.named(scope, await fromWire(scope.run, files), words),
  } satisfies Partial<Handlers>
}
