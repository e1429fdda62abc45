import {
  type Branch,
  type ChangeCounts,
  counted,
  formatDuration,
  formatSpend,
  type SetupOutcome,
  type Step,
} from '@anabranch/core'
import { EXIT, note } from './output.ts'

export const stateOf = (branch: Branch) => branch.result?.verdict ?? branch.status

export const costOf = (branch: Branch) =>
  branch.model.provider === 'demo' ? 'scripted' : formatSpend(branch)

export const changesOf = (changes: ChangeCounts | null | undefined) =>
  changes?.files ? `${counted(changes.files, 'file')} +${changes.added} −${changes.removed}` : ''

export const outcomeOf = ({ detail }: Step) =>
  [detail.badge, changesOf(detail.changes)].filter(Boolean).join(', ')

export const describeSetup = (setup: SetupOutcome | undefined) =>
  setup &&
  (setup.passed
    ? `Ran the setup command: ${setup.command}`
    : `The setup command failed: ${setup.command}\nIts output is in step ${setup.step}. Run it again with \`anabranch exec --keep\`.`)

function adviceFor({ id, status, result, approval }: Branch): string | undefined {
  if (approval) {
    const request = approval.tool
      ? `make an MCP call: ${approval.command}\n`
      : `run: ${approval.command}\nThere is no sandbox here. `
    return `It waits for approval to ${request}Allow it in the explorer, or run \`anabranch resume ${id} --yes\`.`
  }
  if (result?.reason)
    return result.reason.message === result.summary
      ? result.reason.hint
      : `${result.reason.message}\n${result.reason.hint}`
  if (result?.verdict === 'blocked') return `Answer it with \`anabranch send ${id} "…"\`.`
  return status === 'stopped' || status === 'interrupted'
    ? `Go on with \`anabranch resume ${id}\`.`
    : undefined
}

export function describeBranch(branch: Branch): string {
  const { result } = branch
  const facts = [stateOf(branch), changesOf(branch.changes), formatDuration(branch.activeMs), costOf(branch)]
  if (result?.check) facts.push(`check passed ${result.check.passes} of ${result.check.runs}`)
  if (result?.filesChangedSince) facts.push('the files have changed since')
  return [
    `${branch.number} ${branch.label}: ${facts.filter(Boolean).join(' · ')}`,
    result?.summary,
    result?.output === undefined ? '' : JSON.stringify(result.output, null, 2),
    ...(result?.artifacts ?? []).map((artifact) => `artifact ${artifact.path}`),
    ...(result?.options ?? []).map(({ label, prompt }) => `option ${label}: ${prompt}`),
    result?.options &&
      `Carry one out with: anabranch fork ${branch.id} PROMPT\nOr go ahead here: anabranch send ${branch.id} --no-plan PROMPT`,
    adviceFor(branch),
    `branch ${branch.id} · run ${branch.run}`,
  ]
    .filter(Boolean)
    .join('\n')
}

export function noteUnheldBudget(
  budget: number | undefined,
  spenders: readonly { costUsd: number | null; agent?: string }[],
) {
  if (budget === undefined || spenders.every(({ costUsd }) => costUsd !== null)) return
  note(
    spenders.some(({ agent }) => agent === 'codex')
      ? 'Codex reports no dollars, so --budget could not hold. Use --max-steps.'
      : "The cost is unknown, so --budget could not hold. Give the model's price under Settings in the explorer, or use --max-steps.",
  )
}

/** A failed branch decides the exit status before one that waits for the user. */
export function exitStatusOf(branches: readonly Branch[]): number {
  const states = branches.map(stateOf)
  if (states.every((state) => state === 'done')) return EXIT.done
  return states.every((state) => ['done', 'blocked', 'waiting'].includes(state)) ? EXIT.blocked : EXIT.failed
}
