import { copyFileSync, linkSync, lstatSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'
import { filesUnder, PACKAGES } from '../harness/real-source.ts'

const MAX_FILE_BYTES = 200_000

export interface Project {
  readonly folder: string
  readonly paths: readonly string[]
  readonly bytes: number
}

/** Real files: the first of this checkout's dependencies that are of a source file's size. */
export function realProject(count: number): Project {
  const folder = tempFolder({ '.gitignore': 'node_modules/\n/dist/\n.env\n*.log\ncoverage/\n' })
  const paths: string[] = []
  let bytes = 0
  for (const source of filesUnder(PACKAGES)) {
    const { size } = lstatSync(join(PACKAGES, source))
    if (size > MAX_FILE_BYTES) continue
    const path = source.replaceAll('node_modules/', '')
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    copyFileSync(join(PACKAGES, source), join(folder, path))
    bytes += size
    if (paths.push(path) === count) return { folder, paths, bytes }
  }
  throw new Error(`The dependencies hold only ${paths.length} such files.`)
}

/** Fills `node_modules` with copies of the project's own files. */
export function addDependencies({ folder, paths }: Project, count: number) {
  for (let at = 0; at < count; at++) {
    const path = paths[at % paths.length] as string
    const target = join(folder, 'node_modules', `${Math.floor(at / paths.length)}`, path)
    mkdirSync(dirname(target), { recursive: true })
    copyFileSync(join(folder, path), target)
  }
}

/** Makes the project so many times as large, with hard links to its files. */
export function multiply({ folder, paths }: Project, times: number) {
  for (let copy = 1; copy < times; copy++)
    for (const path of paths) {
      mkdirSync(dirname(join(folder, `${copy}`, path)), { recursive: true })
      linkSync(join(folder, path), join(folder, `${copy}`, path))
    }
}
