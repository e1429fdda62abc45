import type { Files } from '@anabranch/core'

// Layers that a worker holds are named `@WORKER,SOURCE/OWN`: its id, the local layers that it began from, and its own name for them.

const HELD = /^@([0-9a-f]+),([^/]*)\/(.*)$/

export const holderOf = ({ layers }: Pick<Files, 'layers'>) => HELD.exec(layers ?? '')?.[1]

export const innerLayers = (layers: string | null) => HELD.exec(layers ?? '')?.[3] || null

/** The same tree with the ignored files that this machine has: for a worker's files, those that it began from. */
export const localPart = ({ tree, layers }: Files): Files => {
  const held = HELD.exec(layers ?? '')
  return { tree, layers: held ? held[2] || null : layers }
}

export const heldBy = (worker: string, source: string | null, { tree, layers }: Files): Files => ({
  tree,
  layers: `@${worker},${source ?? ''}/${layers ?? ''}`,
})
