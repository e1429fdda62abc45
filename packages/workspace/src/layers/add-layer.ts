import { join } from 'node:path'
import { type Context, withScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { flattenIfLong } from './flatten.ts'
import type { Layer } from './layered.ts'
import { newStackName, type Stack, saveStack, syncLayer } from './stacks.ts'

/**
 * Saves a stack with one more layer, which `write` makes at the given root or has elsewhere in the scratch folder.
 * `whiteOut` is for a stack that gets mounted, which is also made durable.
 */
export function addLayer(
  context: Context,
  scope: Scope,
  stack: Stack,
  write: (root: string) => Promise<Layer>,
  whiteOut?: (path: string) => Promise<void>,
): Promise<Stack> {
  return withScratchFolder(context, async (folder) => {
    const top = { ...(await write(join(folder, 'top'))), flat: false }
    const layers = await flattenIfLong([...stack.layers, top], join(folder, 'flat'), whiteOut)
    if (whiteOut) await syncLayer((layers.at(-1) ?? top).root)
    return saveStack(context, scope.run, { ...stack, name: newStackName(scope), layers })
  })
}
