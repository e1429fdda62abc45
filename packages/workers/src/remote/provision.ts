import { closeSync, openSync, readSync } from 'node:fs'
import { basename } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { pace, queues } from '@anabranch/concurrency'
import { type Files, type Hash, type Notice, newBranchId } from '@anabranch/core'
import { hashBytes, walkFiles } from '@anabranch/trees'
import {
  type Access,
  NO_IGNORED_FILES,
  type Placement,
  type Scope,
  type SeedFile,
  splitLayers,
} from '@anabranch/workspace'
import { LRUCache } from 'lru-cache'
import { Bytes } from '../wire/frames.ts'
import type { FilePart } from '../wire/requests.ts'
import { heldBy, holderOf, localPart } from './layers.ts'
import type { LocalSide, Worker } from './worker.ts'

export interface Provisioned {
  readonly files: Files
  readonly notices: readonly Notice[]
}

export type ProvisionedWorker = Worker & { readonly provision: ReturnType<typeof provisioner> }

interface Made {
  readonly layers: string | null
  readonly notices: readonly Notice[]
  readonly failed?: boolean
}

const BATCH_BYTES = 4_000_000
const SHOWN_CHARACTERS = 2000

/** What a setup command installs. This machine's may have been built for another system. */
const DEPENDENCIES = new Set(['node_modules', '.venv', 'venv', '.tox'])

const MOVED: Notice = {
  code: 'worker-changed',
  message:
    'This branch is on another worker than before. It has its tracked files, but not the ignored files, commits and temporary files that it had made.',
}

const withheld = (paths: readonly string[]): Notice => ({
  code: 'ignored-files-withheld',
  message: `The project's ignored files were not sent to the worker (${paths.slice(0, 5).join(', ')}${paths.length > 5 ? ' and others' : ''}). The user can allow it with --send-ignored.`,
})

async function sendFiles(worker: Worker, contents: ReadonlyMap<string, SeedFile>) {
  let parts: FilePart[] = []
  let buffer = Buffer.allocUnsafe(BATCH_BYTES)
  let used = 0
  async function flush() {
    await worker.call('putFiles', { parts })
    parts = []
    buffer = Buffer.allocUnsafe(BATCH_BYTES)
    used = 0
  }
  for (const key of new Set(await worker.call('lacksFiles', { keys: [...contents.keys()] }))) {
    const file = contents.get(key)
    if (!file) throw worker.distrust('it asked for a file that it was not offered')
    const descriptor = openSync(file.place, 'r')
    try {
      for (let [at, isLast] = [0, false]; !isLast; ) {
        await pace()
        const size = readSync(descriptor, buffer, used, BATCH_BYTES - used, at)
        isLast = used + size < BATCH_BYTES
        const last = isLast ? { mode: file.mode, mtimeMs: file.mtimeMs } : undefined
        parts.push({ key, at, data: new Bytes(buffer.subarray(used, used + size)), last })
        at += size
        used += size
        if (!isLast) await flush()
      }
    } finally {
      closeSync(descriptor)
    }
  }
  if (parts.length > 0) await flush()
}

/** Gives one worker layers for files that it does not hold: this machine's untracked files, and then the setup command's. */
export function provisioner(worker: Worker, { local, objects }: LocalSide) {
  const inTurn = queues()
  const made = new Map<string, Promise<Made>>()
  const manifests = new LRUCache<Hash, string>({ max: 1000 })

  /** The worker's disk remembers too, for a container that is started again. */
  function once(key: unknown[], make: () => Promise<Made>) {
    const name = hashBytes(JSON.stringify(key))
    const recallOrMake = async (): Promise<Made> => {
      const layers = await worker.call('recall', { key: name })
      if (layers !== null) return { layers, notices: [] }
      const result = await make()
      if (!result.failed) await worker.call('remember', { key: name, layers: result.layers })
      return result
    }
    const result = made.get(name) ?? recallOrMake()
    made.set(name, result)
    // Those that wait now share a failure, and whoever comes later tries again.
    result.then(
      ({ failed }) => failed && made.delete(name),
      () => made.delete(name),
    )
    return result
  }

  async function sendSeed(scope: Scope, files: Files, { setup, sendIgnored }: Placement) {
    const maySend = !worker.isElsewhere || sendIgnored === true
    const isInstalled = (path: string) => setup !== null && DEPENDENCIES.has(basename(path))
    const choice = { wants: (path: string) => maySend && !isInstalled(path), withCredentials: maySend }
    const { seed, contents, left, notices } = await local.transfer.describe(scope, files, choice)
    await worker.exchange.push(files.tree)
    await inTurn('', () => sendFiles(worker, contents))
    const missed = sendIgnored === false ? [] : left.filter((path) => !isInstalled(path))
    if (missed.length > 0) notices.push(withheld(missed))
    if (scope.project !== null && files.layers === null && !local.beganHere(scope.run))
      notices.push(NO_IGNORED_FILES)
    return {
      layers: await worker.call('unpackSeed', { scope, seed }),
      notices,
    }
  }

  /** What file tools have put in /tmp or the home folder, before any command. */
  async function copyHome(scope: Scope, from: Files, layers: string | null, { variables }: Access) {
    const view = local.view(scope, from, variables)
    let files = await worker.send(heldBy(worker.id, null, { tree: from.tree, layers }))
    for (const root of local.can.confinesFiles ? ['$TMPDIR', '~'] : ['$TMPDIR']) {
      for (const found of await view.glob(`${root}/**`).catch(() => [])) {
        const bytes = new Bytes((await view.read(found)).bytes)
        const path = local.can.confinesFiles ? found : found.replace(/^\/tmp\/[^/]+/, '$TMPDIR')
        const request = { scope, files, variables: worker.accessOf({ network: false, variables }).variables }
        files = (await worker.call('write', { ...request, path, bytes })).files
      }
    }
    return { layers: files.layers, notices: [] }
  }

  async function runSetup(
    scope: Scope,
    files: Files,
    access: Access,
    { command, timeoutMs }: NonNullable<Placement['setup']>,
  ) {
    const aside = { ...scope, branch: newBranchId() }
    const request = {
      scope: aside,
      files: await worker.send(files),
      access: worker.accessOf(access),
      command,
      timeoutMs,
    }
    const { files: after, exitCode, output, hints } = await worker.call('run', request)
    await worker.call('release', { scope: aside })
    if (exitCode === 0) {
      const message = `The setup command \`${command}\` ran on the worker first.`
      return { layers: after.layers, notices: [{ code: 'worker-setup', message }] }
    }
    let masked = access.mask ? '' : output
    const mask = access.mask?.stream((text) => {
      masked += text
    })
    mask?.write(output)
    mask?.end()
    const shown = [stripVTControlCharacters(masked).trim().slice(-SHOWN_CHARACTERS), ...hints].join('\n')
    const message = `The setup command \`${command}\` ${exitCode === null ? 'timed out' : `failed (exit ${exitCode})`} on the worker, so packages may be missing.\n${shown}`
    return { layers: after.layers, notices: [{ code: 'worker-setup-failed', message }], failed: true }
  }

  function manifestsOf(tree: Hash, isManifest: (path: string) => boolean) {
    const found =
      manifests.get(tree) ??
      hashBytes(JSON.stringify([...walkFiles(objects, tree)].filter(([path]) => isManifest(path))))
    manifests.set(tree, found)
    return found
  }

  return async (scope: Scope, files: Files, access: Access, placement: Placement): Promise<Provisioned> => {
    const holder = holderOf(files)
    if (holder === worker.id) return { files, notices: [] }
    const { setup, sendIgnored } = placement
    const { tree } = files
    const here = localPart(files)
    const { project, home } = splitLayers(here)
    const source =
      project.layers === null ? { ...project, tree: local.transfer.firstTree(scope.run) ?? tree } : project
    const key = [project.layers, setup !== null, sendIgnored]
    const steps = [await once(key, () => sendSeed(scope, source, placement))]
    const latest = () => steps.at(-1)?.layers ?? null
    if (setup) {
      const seeded = heldBy(worker.id, null, { tree, layers: latest() })
      const state = [setup.command, manifestsOf(tree, setup.isManifest)]
      steps.push(await once([...key, ...state], () => runSetup(scope, seeded, access, setup)))
    }
    if (home.layers !== null)
      steps.push(await once([latest(), home.layers], () => copyHome(scope, here, latest(), access)))
    const withServices = await local.transfer.withServices(
      scope.run,
      { tree, layers: latest() },
      local.servicesOf(scope.run, files),
    )
    return {
      files: heldBy(worker.id, project.layers, withServices),
      notices: [...(holder ? [MOVED] : []), ...steps.flatMap(({ notices }) => notices)],
    }
  }
}
