import { posix } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { type Hash, type RunRecord, type StepRecord, textOf } from '@anabranch/core'
import { changedFiles, decodeText } from '@anabranch/trees'
import { type IgnoredFile, isGenerated, MAX_READ_BYTES, type ProjectIgnored } from '@anabranch/workspace'
import type { PrivacyDeps } from './privacy.ts'

const MAX_WORDS = 200

/** The ignored files of a step that a shell command names. */
export function filesNamedBy({ workspace }: PrivacyDeps, run: RunRecord, step: StepRecord, command: string) {
  const words = [...new Set(command.match(/[^\s'"`;|&<>()=]+/g))].slice(0, MAX_WORDS)
  return workspace.ignored.named({ run: run.id, project: run.project, branch: step.branch }, step, words)
}

/**
 * The ignored files that the user wrote in a branch, with a kept command or in an editor. They are as private as
 * the project's. An editor's reach a step only once their rule is gone.
 */
export async function ignoredByHand(
  deps: PrivacyDeps,
  run: RunRecord,
  project: ProjectIgnored,
  ownTree: Hash,
) {
  const { objects, steps } = deps.store
  const files: IgnoredFile[] = []
  const paths = new Set(project.files.map(({ path }) => path))
  const earlierRules = [project.ignoredIn(objects, ownTree)]
  for (const step of steps.ofRun(run.id)) {
    if (step.kind !== 'edit' || step.detail.origin !== 'person' || !step.parent) continue
    const parent = steps.get(step.parent)
    if (step.layers !== parent.layers) {
      // The note for the agent quotes the command, and lists no file before it.
      const [lead = ''] = textOf(deps.history.at(step.id).content().blocks).split('\n- ')
      files.push(...(await filesNamedBy(deps, run, step, lead)))
    }
    const changes = await changedFiles(objects, parent.tree, step.tree)
    if (changes.some(({ path }) => posix.basename(path) === '.gitignore'))
      earlierRules.push(project.ignoredIn(objects, parent.tree))
    const ignores = project.ignoredIn(objects, step.tree)
    for (const { path, before, after } of changes) {
      await pace()
      if (!after || after.leftOut || isGenerated(path)) continue
      // A new file that is tracked while its rule holds was added on purpose.
      const lostItsRule = !before && earlierRules.some((ignored) => ignored(path)) && !ignores(path)
      if (!lostItsRule && !paths.has(path)) continue
      paths.add(path)
      const { hash, size } = after
      files.push({ path, hash, size, text: size <= MAX_READ_BYTES ? decodeText(objects.read(hash)) : null })
    }
  }
  return files.filter(({ path }) => !isGenerated(path))
}
