import { AnabranchError, type BranchId, type ConflictSegment, counted } from '@anabranch/core'
import * as z from 'zod'
import { finishedChild } from '../tools/children.ts'
import { defineTool, type ToolCall } from '../tools/tool.ts'

const MAX_HUNK_CHARACTERS = 20_000

/** Each place where the sides disagree, with its line in the file as it was. */
function hunksOf(path: string, segments: readonly ConflictSegment[], nameOf: (side: BranchId) => string) {
  const part = (title: string, text: string) => `--- ${title}\n${text.replace(/(?<=[^\n])$/, '\n')}`
  let line = 1
  return segments.flatMap((segment) => {
    const start = line
    line += (segment.type === 'clean' ? segment.text : segment.base).split('\n').length - 1
    if (segment.type === 'clean') return []
    const sides = segment.sides.map(({ branches, text }) => part(branches.map(nameOf).join(', '), text))
    return `${path}, line ${start}:\n${part('before', segment.base)}${sides.join('')}`
  })
}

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
    take_all: z
      .boolean()
      .optional()
      .describe("Where lines conflict, keep every side's, in branch order. Read those files afterwards."),
  }),
  edits: true,
  title: ({ branches }) => `Ask to merge ${branches.join(', ')}`,
  async run(
    { branch }: ToolCall<'id' | 'children' | 'prepareMerge'>,
    { branches, prefer, take_all: takeAll },
  ) {
    const sources = branches.map((given) => finishedChild(branch, given).id)
    const winner = prefer === 'mine' ? branch.id : prefer && finishedChild(branch, prefer).id
    const { merge, land, segmentsOf } = await branch.prepareMerge({ sources, prefer: winner, takeAll })
    if (merge.conflicts.length > 0) {
      const files = merge.conflicts.map(({ path, kind }) => `${path} (${kind})`).join(', ')
      const nameOf = (side: BranchId) =>
        merge.sources.find((source) => source.branch === side)?.number ?? 'mine'
      const hunks = merge.conflicts
        .flatMap(({ path }) => hunksOf(path, segmentsOf?.(path) ?? [], nameOf))
        .join('\n')
      const shown =
        hunks.length > MAX_HUNK_CHARACTERS
          ? `${hunks.slice(0, MAX_HUNK_CHARACTERS)}\n[The rest is left out.]\n`
          : hunks
      throw new AnabranchError(
        'merge-conflict',
        `Nothing was merged, because of conflicts in ${files}.${shown && `\n\n${shown}`}`,
        {
          hint: "Merge fewer branches, give `prefer` or `take_all`, or read a child's version with read_file and make the change yourself.",
        },
      )
    }
    if (!land) return { content: 'Those branches are merged already.' }
    return {
      content: `Merged ${counted(sources.length, 'branch', 'branches')}.`,
      afterwards: land,
    }
  },
})
