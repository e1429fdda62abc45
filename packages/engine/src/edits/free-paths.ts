import { AnabranchError, type PathStat, type StepRecord } from '@anabranch/core'
import { scopeAt } from '@anabranch/graph'
import type { EditsDeps } from './edits.ts'

const MOST_NAMED = 5

function describeExisting(given: string, { path, kind, isLink }: PathStat): string | undefined {
  if (isLink) return `${given} is a link to ${path || 'the project'}.`
  if (kind === 'directory') return `${given || 'The project'} is a folder.`
  if (kind === 'untracked') return `${given} exists already, as an ignored file.`
  return kind === 'tracked' ? `${given} exists already.` : undefined
}

/** Refuses unless each path is free at the step, and leads somewhere that none of the others does. */
export async function checkPathsFree(deps: EditsDeps, step: StepRecord, files: readonly { path: string }[]) {
  const view = deps.workspace.view(scopeAt(deps, step), step)
  const seen = new Set<string>()
  const reasons: string[] = []
  for (const { path } of files) {
    const stat = await view.stat(path)
    const reason = seen.has(stat.path) ? `${path} is given twice.` : describeExisting(path, stat)
    if (reason) reasons.push(reason)
    seen.add(stat.path)
  }
  if (reasons.length === 0) return
  const more = reasons.length > MOST_NAMED ? [`And ${reasons.length - MOST_NAMED} more.`] : []
  throw new AnabranchError('file-exists', [...reasons.slice(0, MOST_NAMED), ...more].join(' '), {
    hint: 'Nothing was written. For a new file, choose another name.',
    kind: 'conflict',
  })
}
