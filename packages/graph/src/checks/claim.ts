import { type Claim, missingArtifacts, outputProblem } from '@anabranch/conversation'
import { type BranchRecord, type Files, isCallerError, type Result } from '@anabranch/core'
import { hashBytes } from '@anabranch/store/codec'
import type { Kernel } from '../kernel/kernel.ts'
import { scopeOf } from '../record/branch-info.ts'

/** Takes the artifacts' checksums, and says what keeps a claim of `done` from being true. */
export async function inspectClaim(kernel: Kernel, branch: BranchRecord, files: Files, claim: Claim) {
  const view = kernel.workspace.view(scopeOf(kernel, branch), files)
  const found = new Map<string, string>()
  const missing: string[] = []
  for (const given of new Set([...(branch.options.artifacts ?? []), ...(claim.artifacts ?? [])])) {
    try {
      const { path, bytes } = await view.read(given)
      found.set(path, hashBytes(bytes))
    } catch (error) {
      if (!isCallerError(error)) throw error
      missing.push(given)
    }
  }
  const artifacts: Result['artifacts'] = Array.from(found, ([path, sha256]) => ({ path, sha256 }))
  if (claim.verdict !== 'done') return { artifacts }
  // A plan can have written no artifact.
  if (missing.length > 0 && !branch.options.plan) return { artifacts, problem: missingArtifacts(missing) }
  return {
    artifacts,
    problem: branch.options.schema && (await outputProblem(branch.options.schema, claim.output)),
  }
}
