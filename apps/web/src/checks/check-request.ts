import type { Branch, BranchId, CheckJob, Run, StepId } from '@anabranch/core'
import { create } from 'zustand'
import { client } from '../data/client.ts'
import { refresh, useApi } from '../data/queries.ts'
import { currentGraph, useRun } from '../state/open-run.ts'

export interface CheckSettings {
  command: string
  repeat: number
}

/** `steps` may name branches, for their heads. */
type CheckTarget = { steps: readonly (StepId | BranchId)[] } | { bisect: Branch; from?: StepId }
export type CheckRequest = CheckTarget & CheckSettings

export const useCheckDialog = create<CheckRequest | null>(() => null)

/** Lets the user change the command and the repeats before anything runs. */
export const openCheckDialog = (request: CheckRequest) => useCheckDialog.setState(request, true)

/** What a branch is checked with when it ends. The command is empty if there is none. */
export function usualCheck(run: Pick<Run, 'options'>, { options }: Branch): CheckSettings {
  const { check = run.options.check, repeat = run.options.repeat } = options
  return { command: check ?? '', repeat }
}

/** Opens the dialog on a branch's usual check. */
export function askForCheck(target: CheckTarget, branch: Branch): void {
  const run = currentGraph()?.run
  if (run) openCheckDialog({ ...target, ...usualCheck(run, branch) })
}

export async function startCheck({ command, repeat, ...target }: CheckRequest): Promise<void> {
  const body = { command, repeat }
  if ('steps' in target) await client.call('POST /checks', { body: { ...body, steps: [...target.steps] } })
  else
    await client.call('POST /branches/:branch/bisect', {
      params: { branch: target.bisect.id },
      body: { ...body, from: target.from },
    })
  await refresh('checks')
}

/** The open run's running and recent jobs, oldest first. */
export function useCheckJobs(): readonly CheckJob[] {
  const run = useRun()?.id
  return useApi('checks', 'GET /runs/:run/checks', run ? { params: { run } } : null).data ?? []
}
