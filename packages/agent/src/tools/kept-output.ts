import { type LoadedStep, lineage } from '@anabranch/conversation'
import { AnabranchError, type Files, type Hash, type ObjectStore } from '@anabranch/core'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/trees'
import { endsOf } from './excerpts.ts'

/** The path by which file tools reach a command's whole output. It follows from the content, so forks share it. */
const outputPath = (output: Hash) => `output:${output.slice(0, 12)}`

export const isOutputPath = (path = '') => /^output:[0-9a-f]{12}$/.test(path)

/** Stores an output whole, and gives the part of it that the model is shown. */
export function keepOutput(objects: ObjectStore, text: string): { output: Hash; shown: string } {
  const output = objects.write(Buffer.from(text))
  return { output, shown: endsOf(text, outputPath(output)) }
}

/** Files that hold only an output from the history of `head`, at its path. */
export function filesOfOutput(objects: ObjectStore, head: LoadedStep, path: string): Files {
  for (const { record } of lineage(head)) {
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
