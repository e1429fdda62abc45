import { AnabranchError, counted } from '@anabranch/core'
import * as z from 'zod'
import { appendMerge, checkMerge, prepareMerge } from '../merging/index.ts'
import { defineTool } from '../tools/tool.ts'
import { finishedChild } from './children.ts'

export const mergeTool = defineTool({
  name: 'merge',
  description:
    'Merge the file changes of finished children of yours into your own files. All of it lands, or with a conflict none. Call it alone: calls after it in the same reply are not run.',
  input: z.object({
    branches: z.array(z.string()).min(1).describe('Their numbers, such as "1.2".'),
    prefer: z
      .string()
      .optional()
      .describe('Whose changes win where they conflict: one of the branches, or "mine".'),
  }),
  title: ({ branches }) => `Ask to merge ${branches.join(', ')}`,
  async run(call, { branches, prefer }) {
    const { engine, branch } = call
    const sources = branches.map((given) => finishedChild(call, given).id)
    const winner = prefer === 'mine' ? branch.id : prefer && finishedChild(call, prefer).id
    const { merge, ready } = await prepareMerge(engine, branch.id, { sources, prefer: winner })
    if (merge.conflicts.length > 0) {
      const files = merge.conflicts.map(({ path, kind }) => `${path} (${kind})`).join(', ')
      throw new AnabranchError('merge-conflict', `Nothing was merged, because of conflicts in ${files}.`, {
        hint: "Merge fewer branches, give `prefer`, or read a child's version with read_file and make the change yourself.",
      })
    }
    if (!ready) return { content: 'Those branches are merged already.' }
    return {
      content: `Merged ${counted(sources.length, 'branch', 'branches')}.`,
      afterwards() {
        const landed = appendMerge(engine, ready)
        // Once the transaction that this runs in has committed.
        queueMicrotask(() => void checkMerge(engine, landed).catch(console.error))
      },
    }
  },
})
