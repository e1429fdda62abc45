import type { Branch, BranchId, JudgeOutput } from '@anabranch/core'
import type { Column } from './comparison.ts'

export interface Judgement {
  judge: Branch
  /** Empty until the judge is done. */
  places: ReadonlyMap<BranchId, JudgeOutput['ranking'][string]>
  /** The branches that recorded more steps after the judge was asked. */
  movedOn: readonly Column[]
}

/** The numbers of the branches that a judge was asked to rank. Any other branch has none. */
function candidatesOf({ origin, options: { schema } }: Branch): readonly string[] {
  if (origin !== 'engine' || schema?.title !== 'Judgement') return []
  return (schema.properties as { ranking: { required: string[] } }).ranking.required
}

export const isJudge = (branch: Branch) => candidatesOf(branch).length > 0

/** The latest judge that saw all of these branches. It is read from the record, so a reload keeps it. */
export function judgementOf(branches: Iterable<Branch>, columns: readonly Column[]): Judgement | undefined {
  const [judge] = [...branches]
    .filter(
      (each) => !each.archived && columns.every(({ branch }) => candidatesOf(each).includes(branch.number)),
    )
    .sort((a, b) => b.createdAt - a.createdAt)
  if (!judge) return undefined
  const output =
    judge.result?.verdict === 'done' ? (judge.result.output as JudgeOutput | undefined) : undefined
  const places = columns.flatMap(({ branch }) => {
    const place = output?.ranking[branch.number]
    return place ? [[branch.id, place] as const] : []
  })
  return {
    judge,
    places: new Map(places),
    movedOn: columns.filter(({ head }) => head.createdAt > judge.createdAt),
  }
}
