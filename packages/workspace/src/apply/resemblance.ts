import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, ObjectReader } from '@anabranch/core'
import { walkFiles } from '@anabranch/trees'
import { listFiles } from '../disk/checkout.ts'
import { ifVisible, statOf } from '../disk/entries.ts'

// These go by names alone, so that nothing is read from a folder that may have nothing to do with the run.

/** Names that unrelated projects have in common. */
const COMMON =
  /^(\.|[^/]*\.md$|(licen[cs]e|readme|makefile|dockerfile)[^/]*$|(package(-lock)?|tsconfig)\.json$|[^/]*\.(toml|lock)$|pnpm-lock\.yaml$|go\.(mod|sum)$|requirements\.txt$)/i
const SAMPLE = 1000
const LEAST_SHARE = 0.4

const isVisible = (path: string) => !path.startsWith('.')

/** Whether a folder could be some version of the project that a tree holds. Any folder fits an empty tree. */
export async function resemblesTree(objects: ObjectReader, tree: Hash, folder: string): Promise<boolean> {
  const all = (await listFiles(objects, tree)).map(([path]) => path)
  const telling = all.filter((path) => !COMMON.test(path))
  const paths = telling.length > 0 ? telling : all
  const stride = Math.ceil(paths.length / SAMPLE)
  const sample = paths.filter((_, index) => index % stride === 0)
  const present = sample.filter((path) => ifVisible(() => statOf(join(folder, path))))
  return present.length >= sample.length * LEAST_SHARE
}

/**
 * Whether a folder that held a tree has only dotfiles left, as after `rm -rf *`.
 * Deleting a project's only file is an ordinary edit.
 */
export function looksEmptied(objects: ObjectReader, tree: Hash, folder: string): boolean {
  if (ifVisible(() => readdirSync(folder))?.some(isVisible) !== false) return false
  let count = 0
  for (const [path] of walkFiles(objects, tree)) if (isVisible(path) && ++count > 1) return true
  return false
}
