import { stripVTControlCharacters } from 'node:util'
import { SETUP_TIMEOUT_MS, suggestSetup } from '@anabranch/commands'
import { type StepDraft, textBlock } from '@anabranch/conversation'
import {
  type BranchRecord,
  type Environment,
  type Files,
  newBranchId,
  type SetupOutcome,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { isDependencyManifest } from '@anabranch/merge'
import { changedFiles, countChanges, entryAt } from '@anabranch/trees'
import type { CommandOutcome } from '@anabranch/workspace'
import type { Kernel, Setup } from '../kernel/kernel.ts'
import { optionsOf, scopeOf } from '../record/branch-info.ts'

/** Of a failed command's output, for the model. The step keeps all of it. */
const SHOWN_CHARACTERS = 4000

interface SetupRequest {
  before: Files
  files: Files
  /** Lock files that need renewing, though they may not have changed. */
  outdated?: readonly string[]
  environment?: Environment
  signal?: AbortSignal
}

async function changedManifests({ store }: Kernel, before: Files, after: Files) {
  const changes = await changedFiles(store.objects, before.tree, after.tree)
  return changes.map(({ path }) => path).filter(isDependencyManifest)
}

/** The command to offer where a manifest changes and the branch has no setup command. */
export async function missingSetup(kernel: Kernel, branch: BranchRecord, before: Files, after: Files) {
  if (optionsOf(kernel, branch).setup) return undefined
  const command = suggestSetup((name) => Boolean(entryAt(kernel.store.objects, after.tree, name)))
  return command && (await changedManifests(kernel, before, after)).length > 0 ? command : undefined
}

function failureOf({ ending, exitCode }: Pick<CommandOutcome, 'ending' | 'exitCode'>) {
  if (ending === 'timed-out') return 'timed out'
  if (exitCode === null) return 'could not run'
  return exitCode === 0 ? undefined : `exit ${exitCode}`
}

/**
 * Runs a branch's setup command on `files`, if one of their manifests differs from `before`. It records nothing,
 * and runs beside the branch's own commands. A command that fails still gives a step, which says so.
 */
export async function runSetup(
  kernel: Kernel,
  branch: BranchRecord,
  { before, files, environment, outdated = [], signal = kernel.closing }: SetupRequest,
): Promise<Setup | undefined> {
  const { setup: command } = optionsOf(kernel, branch)
  const manifests = command
    ? [...new Set([...(await changedManifests(kernel, before, files)), ...outdated])]
    : []
  if (!command || manifests.length === 0) return undefined

  const scope = scopeOf(kernel, { run: branch.run, id: newBranchId() })
  const request = { command, environment, signal, timeoutMs: SETUP_TIMEOUT_MS }
  const outcome = await kernel.commands
    .run(branch, scope, files, request)
    .catch((error): CommandOutcome => {
      const { message: output, hint } = toAnabranchError(error)
      return { files, output, hints: [hint], notices: [], ending: 'exited', exitCode: null, durationMs: 0 }
    })
    .finally(() => kernel.workspace.release(scope))
  signal.throwIfAborted()

  const failure = failureOf(outcome)
  const notices = [...outcome.notices, ...outcome.hints.map((message) => ({ code: 'command-hint', message }))]
  const changed = manifests.slice(0, 5).join(', ') + (manifests.length > 5 ? ' and others' : '')
  const lines = [
    `${changed} changed, so the setup command \`${command}\` ran.`,
    failure &&
      `It failed (${failure}), so packages may be missing.\n${stripVTControlCharacters(outcome.output.slice(-SHOWN_CHARACTERS))}`,
    ...notices.map(({ message }) => `[${message}]`),
  ]
  const draft: StepDraft = {
    kind: 'edit',
    name: `Setup: ${command}`,
    content: { blocks: [textBlock(lines.filter(Boolean).join('\n'))] },
    files: outcome.files,
    detail: {
      origin: 'engine',
      tool: 'setup',
      durationMs: outcome.durationMs,
      output: kernel.store.objects.write(Buffer.from(outcome.output)),
      changes: await countChanges(kernel.store.objects, files.tree, outcome.files.tree),
      ...(failure && { failed: true, badge: failure }),
      ...(notices.length > 0 && { notices }),
    },
  }
  return { command, files: outcome.files, draft }
}

export const viewSetup = ({ command }: Setup, { id, detail }: StepRecord): SetupOutcome => ({
  command,
  step: id,
  passed: !detail.failed,
})
