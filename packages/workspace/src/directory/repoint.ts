import {
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { isBinary } from '@anabranch/trees'
import { ifVisible, statOf } from '../disk/entries.ts'
import { type PathSwap, swapPaths } from '../disk/path-swap.ts'

/** The files in which installers write the absolute path of the project. */
const HOLDS_PATHS =
  /(^|\/)(\.?bin\/[^/]+|pyvenv\.cfg|[^/]+\.(pth|egg-link)|__editable__[^/]+\.py|direct_url\.json|\.modules\.yaml|\.pnpm-workspace-state[^/]*|CMakeCache\.txt|package_config\.json)$/

const MAX_BYTES = 1_000_000

/** Whether `repoint` would look at this entry itself. */
export const mayHoldPaths = (path: string, stats: Stats) =>
  (stats.isSymbolicLink() || (stats.isFile() && HOLDS_PATHS.test(path))) && !/(^|\/)\.git\//.test(path)

/** Points symlinks, virtual environments and package shims at another folder, or they would act on the old one. */
export async function repoint(root: string, paths: readonly string[], swap: PathSwap) {
  const visit = async (path: string, kind: { isDirectory(): boolean; isSymbolicLink(): boolean }) => {
    if (kind.isSymbolicLink()) ifVisible(() => repointLink(join(root, path), swap))
    else if (kind.isDirectory() && !/(^|\/)\.git$/.test(path)) {
      await pace()
      const entries = ifVisible(() => readdirSync(join(root, path), { withFileTypes: true })) ?? []
      for (const entry of entries) await visit(`${path}/${entry.name}`, entry)
    } else if (HOLDS_PATHS.test(path)) ifVisible(() => repointFile(join(root, path), swap))
  }
  for (const path of paths) {
    const stats = statOf(join(root, path))
    if (stats) await visit(path, stats)
  }
}

function repointLink(link: string, swap: PathSwap) {
  const target = readlinkSync(link, 'buffer')
  const swapped = swapPaths(target, swap)
  if (swapped === target) return
  unlinkSync(link)
  symlinkSync(Buffer.from(swapped), link)
}

function repointFile(file: string, swap: PathSwap) {
  const stats = statOf(file)
  if (!stats?.isFile() || stats.size > MAX_BYTES) return
  const bytes = readFileSync(file)
  const swapped = isBinary(bytes) ? bytes : swapPaths(bytes, swap)
  if (swapped === bytes) return
  // A package manager may have linked the file to its own store, so it is replaced and not rewritten.
  unlinkSync(file)
  writeFileSync(file, swapped, { mode: stats.mode })
  utimesSync(file, stats.atimeMs / 1000, stats.mtimeMs / 1000)
}
