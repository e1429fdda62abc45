import type { Stats } from 'node:fs'
import { join } from 'node:path'
import type { Hash, Notice, RunId } from '@anabranch/core'
import { type Context, newScratchFolder } from '../context.ts'
import { listFiles, placeFiles } from '../disk/checkout.ts'
import { removeAll } from '../disk/entries.ts'
import { copyOrigin, type StoredOrigin } from '../project/origin.ts'
import { objectsInSandbox } from '../sandbox/sandbox.ts'
import { type Stack, saveStack, syncFileSystem } from './stacks.ts'

/** Installers replace these files and do not edit them, so the user's later work does not show through a link. */
const INSTALLED =
  /\/(node_modules|site-packages|vendor|Pods|\.terraform|target\/.*deps)\/(?!\.cache\/|\.vite\/|\.package-lock)/

const LARGE_BYTES = 100_000_000

/** A sandbox maps only this user and group, and cannot copy up a file of any other. */
const isOwn = ({ uid, gid }: Stats) => uid === process.getuid?.() && gid === process.getgid?.()

/** Builds the bottom layer: a tree, with the project's ignored files and its pinned git state. */
export async function buildBase(
  context: Context,
  run: RunId,
  { name, origin, tree }: { name: string; origin: StoredOrigin; tree: Hash },
  signal?: AbortSignal,
): Promise<{ stack: Stack; notices: Notice[] }> {
  const root = newScratchFolder(context)
  const project = join(origin.folder ?? '/', '/')
  const link = (source: string, stats: Stats) =>
    isOwn(stats) &&
    !source.startsWith(origin.pinned) &&
    (stats.size > LARGE_BYTES || INSTALLED.test(source.slice(project.length - 1)))
  try {
    await placeFiles(context.objects, root, await listFiles(context.objects, tree))
    const notices = await copyOrigin(context, origin, root, { link, signal, objectsAt: objectsInSandbox })
    await syncFileSystem(root)
    const layers = [{ root, opaque: [], flat: true }]
    return { stack: await saveStack(context, run, { name, origin: origin.name, tree, layers }), notices }
  } finally {
    await removeAll(root)
  }
}
