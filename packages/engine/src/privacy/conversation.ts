import { posix } from 'node:path'
import { isOutputPath } from '@anabranch/agent'
import { pace } from '@anabranch/concurrency'
import { type Call, callOf } from '@anabranch/conversation'
import { type RunRecord, type StepId, type StepRecord, textOf } from '@anabranch/core'
import { ownChildren, type Records } from '@anabranch/graph'
import { entryAt } from '@anabranch/trees'
import { EMPTY_PROJECT_PATH } from '@anabranch/workspace'
import { filesNamedBy } from './by-hand.ts'
import type { PrivacyDeps } from './privacy.ts'
import type { PrivateFiles } from './private-files.ts'
import type { Source } from './private-text.ts'

export const FILE_TEXT_FIELDS = ['content', 'old_string', 'new_string']

/** A call of a file tool on an ignored file. All that it carried or returned is that file's. */
export interface DirectAccess {
  readonly step: StepId
  readonly call: Call
  readonly path: string
}

function treeOfChild(records: Records, step: StepRecord, given: unknown) {
  const branch = records.store.branches.find(step.branch)
  const children = branch ? ownChildren(records, branch) : []
  const child = children.find(({ id, number, label }) => [id, number, label].includes(String(given)))
  return child && records.store.steps.get(child.head).tree
}

/** The record holds the version of a file that a tool saw, even where no disk does any longer. */
function textCarriedBy(records: Records, { step, call, path }: DirectAccess): string {
  const written = FILE_TEXT_FIELDS.flatMap((field) => call.input[field] ?? [])
  if (written.length > 0) return written.join('\n')
  const result = textOf(records.history.at(step).content().blocks)
  if (call.name === 'grep')
    return [...result.matchAll(/^.*?(?::\d+:|-\d+-) (.*)/gm)].map(([, line]) => line).join('\n')
  return result.replace(/^(\[Lines? \d.*|[[(]The file is .*|\d+\t)/gm, '').replaceAll(path, '')
}

/** Finds the ignored files that a run's calls had to do with: those of branches and dependencies too. */
export async function ignoredInCalls(
  deps: PrivacyDeps,
  run: RunRecord,
  steps: readonly StepRecord[],
  files: PrivateFiles,
) {
  const root = run.project ?? EMPTY_PROJECT_PATH
  const direct: DirectAccess[] = []
  const sources = new Map<string, Source>()

  function add(step: StepRecord, path: string, text: string) {
    const isProjects = files.ignoredPathIn(step.tree)(path) === path
    if (!files.isIncluded(path)) sources.set(`${path}\0${text}`, { path, text, isProjects })
  }

  /** Claude Code's file tools, which also reach beyond the project. */
  function ignoredPathInExternalCall(step: StepRecord, given: string): string | undefined {
    const path = posix.relative(root, posix.resolve(root, given))
    const isPrivate = !path.startsWith('../') && !step.detail.failed && !files.isIncluded(path)
    const isTracked = entryAt(deps.store.objects, step.tree, path) && !files.ignoredPathIn(step.tree)(path)
    return isPrivate && !isTracked ? path : undefined
  }

  function ignoredPathOf(step: StepRecord, { name, input }: Call): string | undefined {
    if (['Read', 'Write', 'Edit'].includes(name) && typeof input.file_path === 'string')
      return ignoredPathInExternalCall(step, input.file_path)
    const isFileTool = ['read_file', 'write_file', 'edit_file', 'grep'].includes(name)
    if (!isFileTool || step.detail.failed || typeof input.path !== 'string' || isOutputPath(input.path))
      return
    const path = step.reads[0] ?? posix.relative(root, posix.resolve(root, input.path))
    const tree = input.branch === undefined ? step.tree : treeOfChild(deps, step, input.branch)
    if (files.isIncluded(path)) return
    if (tree && files.ignoredPathIn(tree)(path) && entryAt(deps.store.objects, tree, path)) return path
    // A write may go through a symlink, but only one to an ignored file changes the layers.
    if (name === 'write_file')
      return step.layers === deps.store.steps.get(step.parent as StepId).layers ? undefined : path
    return tree && entryAt(deps.store.objects, tree, path) ? undefined : path
  }

  for (const step of steps) {
    await pace()
    const call =
      step.kind === 'tool' && !step.detail.imported && !step.detail.notRun && callOf(deps.history.at(step.id))
    if (!call) continue
    const path = ignoredPathOf(step, call)
    if (path !== undefined) {
      const access = { step: step.id, call, path }
      direct.push(access)
      add(step, path, textCarriedBy(deps, access))
    }
    if (typeof call.input.command !== 'string') continue
    for (const file of await filesNamedBy(deps, run, step, call.input.command))
      if (file.text) add(step, file.path, file.text)
  }
  return { direct, sources: [...sources.values()] }
}
