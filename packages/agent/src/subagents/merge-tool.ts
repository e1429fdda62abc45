import { AnabranchError, counted } from '@anabranch/core'
import * as z from 'zod'
import { finishedChild } from '../tools/children.ts'
import { defineTool, type ToolCall } from '../tools/tool.ts'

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
  edits: true,
  title: ({ branches }) => `Ask to merge ${branches.join(', ')}`,
  async run({ branch }: ToolCall<'id' | 'children' | 'prepareMerge'>, { branches, prefer }) {
    const sources = branches.map((given) => finishedChild(branch, given).id)
    const winner = prefer === 'mine' ? branch.id : prefer && finishedChild(branch, prefer).id
    const { merge, land } = await branch.prepareMerge({ sources, prefer: winner })
    if (merge.conflicts.length > 0) {
      const files = merge.conflicts.map(({ path, kind }) => `${path} (${kind})`).join(', ')
      throw new AnabranchError('merge-conflict', `Nothing was merged, because of conflicts in ${files}.`, {
        hint: "Merge fewer branches, give `prefer`, or read a child's version with read_file and make the change yourself.",
      })
    }
    if (!land) return { content: 'Those branches are merged already.' }
    return {
      content: `Merged ${counted(sources.length, 'branch', 'branches')}.`,
      afterwards: land,
    }
  },
})
