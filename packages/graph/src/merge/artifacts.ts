import { pace } from '@anabranch/concurrency'
import type { Warning } from '@anabranch/conversation'
import { AnabranchError } from '@anabranch/core'
import { entryAt, type FileChange, isLeftOut } from '@anabranch/trees'
import type { Records } from '../record/records.ts'
import { nameOf } from './sides.ts'
import type { UnseenSteps } from './unseen-steps.ts'

/** Checks each declared artifact, on the step where it was declared. `verified` were read a moment ago. */
export async function checkArtifacts(
  { store }: Records,
  unseenSteps: readonly UnseenSteps[],
  verified: readonly FileChange[],
): Promise<Warning[]> {
  const sound = new Set(verified.map(({ after }) => after?.hash))
  const ignored = new Map<string, Warning>()
  for (const { source, steps } of unseenSteps) {
    for (const { step, result } of steps) {
      for (const { path, sha256 } of result?.artifacts ?? []) {
        const entry = entryAt(store.objects, step.tree, path)
        if (!entry || isLeftOut(entry))
          ignored.set(path, { kind: 'ignored-artifact', path, side: source.branch })
        else if (entry.hash !== sha256) {
          const owner = nameOf(store.branches.get(source.branch))
          throw new AnabranchError(
            'damaged-artifact',
            `The artifact ${path} of ${owner} does not match its checksum.`,
            {
              hint: 'Retry that branch, or restore the data folder from a backup.',
              kind: 'conflict',
            },
          )
        } else if (!sound.has(entry.hash)) store.objects.read(entry.hash)
        await pace()
      }
    }
  }
  return [...ignored.values()]
}
