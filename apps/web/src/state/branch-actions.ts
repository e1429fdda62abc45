import type { AnswerApproval, Branch } from '@anabranch/core'
import { client } from '../data/client.ts'
import { shownBranches } from './open-run.ts'
import { selectBranch } from './view.ts'

const on = (branch: Branch) => ({ params: { branch: branch.id } })

export const canStop = ({ status }: Branch) =>
  status === 'queued' || status === 'running' || status === 'waiting'

/** It was stopped, or a fault or a limit ended it, so it can go on without being told anything. */
export const wasCutShort = ({ status, result }: Branch) =>
  status === 'stopped' || status === 'interrupted' || (result?.reason !== undefined && !result.check)

export const stopBranch = (branch: Branch) => client.call('POST /branches/:branch/stop', on(branch))

export const resumeBranch = (branch: Branch) =>
  client.call('POST /branches/:branch/resume', { ...on(branch), body: {} })

/** Lets a planning branch change files, and tells it what to do. */
export const goAhead = (branch: Branch, prompt: string) =>
  client.call('POST /branches/:branch/send', { ...on(branch), body: { prompt, options: { plan: false } } })

export async function retryBranch(branch: Branch): Promise<void> {
  const retried = await client.call('POST /branches/:branch/retry', { ...on(branch), body: {} })
  selectBranch(retried.id, { reveal: true })
}

export const answerApproval = (branch: Branch, body: Pick<AnswerApproval, 'call' | 'decision'>) =>
  client.call('POST /branches/:branch/approval', { ...on(branch), body })

export async function stopAll(): Promise<void> {
  await Promise.all(shownBranches().filter(canStop).map(stopBranch))
}
