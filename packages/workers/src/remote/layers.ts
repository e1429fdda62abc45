import type { Files } from '@anabranch/core'

// Layers that a worker holds are named by its id, and then as the worker itself names them.

const HELD = /^@([0-9a-f]+)\/(.*)$/

export const holderOf = ({ layers }: Pick<Files, 'layers'>) => HELD.exec(layers ?? '')?.[1]

export const innerLayers = (layers: string | null) => HELD.exec(layers ?? '')?.[2] || null

export const heldBy = (worker: string, { tree, layers }: Files): Files => ({
  tree,
  layers: `@${worker}/${layers ?? ''}`,
})
