import { imagesIn } from '@anabranch/conversation'
import type { Hash, Instruction, Result } from '@anabranch/core'
import type { ArchiveRecord, Role } from './format.ts'

export type Reference = readonly [role: Role, hash: Hash]

const data = (hash: Hash | null | undefined): Reference[] => (hash ? [['data', hash]] : [])

const ofResult = (result: Result | null) => data(result?.check?.output)

const ofInstruction = (instruction: Instruction | null) => imagesIn(instruction?.blocks ?? []).flatMap(data)

/** The objects that a record names. */
export function referencesOf({ type, value }: ArchiveRecord): Reference[] {
  switch (type) {
    case 'run':
      return [['listing', value.startTree]]
    case 'step':
      return [
        ['content', value.content],
        ['listing', value.tree],
        ['settings', value.settings],
        ...data(value.detail.output),
        ...data(value.detail.log),
      ]
    case 'branch':
      return [
        ['settings', value.settings],
        ...ofResult(value.result),
        ...[value.instruction, ...value.inbox].flatMap(ofInstruction),
      ]
    case 'result':
      return ofResult(value.result)
    case 'check':
      return data(value.outcome.output)
    case 'merge':
      return [
        ...data(value.landed?.check?.output),
        ...(value.proposal ? [['listing', value.proposal.start] as const] : []),
      ]
    default:
      return []
  }
}
