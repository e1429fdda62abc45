import { createInterface } from 'node:readline/promises'
import type { OwnerConnection } from '@anabranch/client/node'
import { AnabranchError, type AnswerApproval, type Branch } from '@anabranch/core'
import pLimit from 'p-limit'
import { holdNotes, note } from './output.ts'

export const canAsk = () => process.stdin.isTTY && process.stderr.isTTY

const WORDS = { yes: 'once', run: 'run', always: 'always', no: 'deny' } as const

/** A word or its first letter, and nothing else: "reject" and "abort" must not pass for "run" and "always". */
function decisionOf(answer: string): AnswerApproval['decision'] | undefined {
  const given = answer.trim().toLowerCase()
  return Object.entries(WORDS).find(([word]) => given === word || given === word[0])?.[1]
}

const inTurn = pLimit(1)

/** Asks at the terminal, one question at a time. A question that is answered elsewhere is withdrawn. */
export const askApproval = (connection: OwnerConnection, branch: Branch) =>
  inTurn(() => ask(connection, branch.id))

async function ask(connection: OwnerConnection, id: Branch['id']) {
  const params = { branch: id }
  const { approval, number } = await connection.client.call('GET /branches/:branch', { params })
  if (!approval) return
  const withdrawn = new AbortController()
  const withdraw = () => withdrawn.abort()
  connection.until(id, (branch) => branch.approval?.call !== approval.call).then(withdraw, withdraw)

  note(
    `\nBranch ${number} wants to ${approval.tool ? 'make this MCP call, which no fork undoes' : 'run this, with no sandbox'}:\n\n${approval.command.replace(/^/gm, '    ')}\n`,
  )
  const releaseNotes = holdNotes()
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'))
  terminal.on('close', withdraw)
  try {
    let decision: AnswerApproval['decision'] | undefined
    while (!decision) {
      const answer = await terminal.question(
        approval.tool
          ? '[y]es, once · this tool in this [r]un · [a]lways this tool · [n]o: '
          : '[y]es, once · all in this [r]un · [a]lways this command · [n]o: ',
        withdrawn,
      )
      decision = decisionOf(answer)
    }
    const body = { decision, call: approval.call, environment: connection.environment }
    await connection.client.call('POST /branches/:branch/approval', { params, body })
  } catch (error) {
    const answeredElsewhere =
      error instanceof AnabranchError ? error.code === 'not-waiting' : withdrawn.signal.aborted
    if (!answeredElsewhere) throw error
  } finally {
    terminal.close()
    releaseNotes()
  }
}
