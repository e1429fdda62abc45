import { AnabranchError, type RunId, textOf } from '@anabranch/core'
import { hashBytes } from '@anabranch/store/codec'
import type { Kernel } from '../kernel/kernel.ts'
import { scopeAt } from '../record/branch-info.ts'
import { LIMITS } from '../record/limits.ts'
import { resolveStep } from '../record/resolve.ts'

const unsafe = (path: string, why: string) =>
  new AnabranchError('unsafe-parameter', `${path} ${why}.`, {
    hint: 'Parameters are JSON values, and references to the steps or files of this run.',
  })

/** A copy of the parameters in which each reference has become what it refers to. */
export async function resolveParams(
  kernel: Kernel,
  run: RunId | null,
  value: unknown,
  path = 'params',
  depth = 0,
): Promise<unknown> {
  if (typeof value !== 'object' || value === null) return value
  if (depth >= LIMITS.paramsDepth)
    throw unsafe(path.slice(0, 60), `is nested more than ${LIMITS.paramsDepth} deep`)
  if ('$step' in value) return resolveReference(kernel, run, value, path)
  const entries: [string, unknown][] = []
  for (const [key, item] of Object.entries(value)) {
    const inner = Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`
    entries.push([key, await resolveParams(kernel, run, item, inner, depth + 1)])
  }
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
}

async function resolveReference(
  kernel: Kernel,
  run: RunId | null,
  reference: { $step: unknown; $file?: unknown },
  path: string,
) {
  const step = resolveStep(kernel, String(reference.$step))
  if (step.run !== run) throw unsafe(path, 'refers to another run')
  if (reference.$file === undefined) {
    const text =
      kernel.store.branches.resultAt(step.id)?.summary ?? textOf(kernel.history.at(step.id).content().blocks)
    return { step: step.name, text }
  }
  const view = kernel.workspace.view(scopeAt(kernel, step), step)
  const { path: file, bytes } = await view.read(String(reference.$file))
  return { file, sha256: hashBytes(bytes), text: bytes.includes(0) ? null : Buffer.from(bytes).toString() }
}
