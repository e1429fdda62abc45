import { AnabranchError, type Files, type Hash } from '@anabranch/core'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/workspace'
import { lineage } from '../record/history.ts'
import type { ToolCall } from './tool.ts'

/** The path by which file tools reach a command's whole output. It follows from the content, so forks share it. */
export const outputPath = (output: Hash) => `output:${output.slice(0, 12)}`

export const isOutputPath = (path = '') => /^output:[0-9a-f]{12}$/.test(path)

/** Files that hold only an output from the branch's own history, at its path. */
export function filesOfOutput({ engine, branch }: Pick<ToolCall, 'engine' | 'branch'>, path: string): Files {
  const { objects } = engine.store
  for (const { record } of lineage(engine.history.at(branch.head))) {
    const { output } = record.detail
    if (!output || outputPath(output) !== path) continue
    return {
      tree: editTree(objects, EMPTY_TREE, [[path, storeFile(objects, objects.read(output))]]),
      layers: null,
    }
  }
  throw new AnabranchError('no-such-file', `No command in this conversation left ${path}.`, {
    hint: 'Copy the path from the result of the command.',
    kind: 'not-found',
  })
}
