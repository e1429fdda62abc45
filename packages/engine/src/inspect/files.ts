import { isAbsolute, resolve } from 'node:path'
import {
  AnabranchError,
  type Directory,
  type FileContent,
  type Hash,
  headline,
  type StepRecord,
} from '@anabranch/core'
import { checkHasFiles, type Records, scopeAt } from '@anabranch/graph'
import { downloadObject, entryAt, type FileEntry, isBinary, readListing, whyLeftOut } from '@anabranch/trees'
import { checkoutTree } from '@anabranch/workspace'
import type { InspectDeps } from './inspect.ts'

/** A larger file is only downloaded. */
const LARGEST_SHOWN_BYTES = 12_000_000

function entryOf({ store }: Records, step: StepRecord, path: string) {
  const entry = entryAt(store.objects, step.tree, path)
  if (entry) return entry
  throw new AnabranchError('unknown-path', `There is no "${headline(path, 200)}" at step "${step.name}".`, {
    hint: 'Give a path relative to the project. Ignored files are not recorded.',
    kind: 'not-found',
  })
}

export function fileEntryAt(records: Records, step: StepRecord, path: string): FileEntry {
  const entry = entryOf(records, step, path)
  if (entry.type !== 'directory') return entry
  throw new AnabranchError('is-a-directory', `"${path}" is a directory.`, { hint: 'Name a file in it.' })
}

export function directoryAt(records: Records, step: StepRecord, path: string): Directory {
  const directory = entryOf(records, step, path)
  if (directory.type !== 'directory') {
    throw new AnabranchError('not-a-directory', `"${path}" is a file.`, {
      hint: 'Name the directory that holds it.',
    })
  }
  const entries = Array.from(readListing(records.store.objects, directory.hash), ([name, entry]) => ({
    name,
    type: entry.type,
    size: entry.type === 'directory' ? null : entry.size,
  }))
  return {
    path,
    entries: entries.sort((a, b) => Number(b.type === 'directory') - Number(a.type === 'directory')),
  }
}

export const objectBytes = ({ store }: Records, hash: Hash) => downloadObject(store.objects, hash)

export function contentAt(records: Records, step: StepRecord, path: string): FileContent {
  const entry = fileEntryAt(records, step, path)
  if (entry.leftOut) {
    const message = `"${headline(path, 200)}" was not recorded, since ${whyLeftOut(records.store.objects, entry)}.`
    throw new AnabranchError('left-out', message, {
      hint: 'Run a command in the branch to look at it.',
      kind: 'not-found',
    })
  }
  if (entry.size > LARGEST_SHOWN_BYTES) return { ...entry, path, binary: false, text: null }
  const bytes = records.store.objects.read(entry.hash)
  const binary = isBinary(bytes)
  return { ...entry, path, binary, text: binary ? null : Buffer.from(bytes).toString() }
}

export async function checkoutStep(records: Records, step: StepRecord, given: string) {
  checkHasFiles(step)
  if (!isAbsolute(given) || given.includes('\0')) {
    throw new AnabranchError('invalid-path', `${JSON.stringify(given)} is not the full path of a folder.`, {
      hint: 'Give the full path of a new or empty folder.',
    })
  }
  const folder = resolve(given)
  const leftOut = await checkoutTree(records.store.objects, step.tree, folder)
  return { folder, step: step.id, tree: step.tree, ...(leftOut.length > 0 && { leftOut }) }
}

export const statAt = (deps: InspectDeps, step: StepRecord, path: string) =>
  deps.workspace.view(scopeAt(deps, step), step).stat(path)
