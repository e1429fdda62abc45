import type { Files } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'

/** All that a step keeps of a checkout. Its `layers` names the three parts, with `;` between them. */
export interface Parts {
  readonly project: Files
  /** `/tmp` and the home folder. */
  readonly home: Files
  readonly services: string | null
}

export function splitLayers({ tree, layers }: Files): Parts {
  const [project, home, services] = layers?.split(';') ?? []
  return {
    project: { tree, layers: project || null },
    home: { tree: EMPTY_TREE, layers: home || null },
    services: services || null,
  }
}

export const joinLayers = ({ project, home, services }: Parts): Files => ({
  tree: project.tree,
  layers: [project.layers, home.layers, services].join(';').replace(/;+$/, '') || null,
})

export const sameFiles = (a: Files, b: Files) => a.tree === b.tree && a.layers === b.layers

/** A file tool's write of an untracked file, which led from one step's layers to another's. */
export interface FileWrite {
  readonly part: 'project' | 'home'
  readonly path: string
  readonly from: string | null
  readonly to: string | null
}

export const hasServices = (files: Files) => splitLayers(files).services !== null

/** Equal for files that are `sameFiles`. */
export const keyOfFiles = ({ tree, layers }: Files) => `${tree} ${layers}`
