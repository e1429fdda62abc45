import type { OwnerConnection } from '@anabranch/client/node'
import {
  AnabranchError,
  type BisectFinding,
  type CheckJob,
  type CheckOutcome,
  counted,
  hasPassed,
  type Step,
} from '@anabranch/core'
import type { Command } from 'commander'
import { runOption } from '../invocation/arguments.ts'
import { currentConnection, currentReader } from '../invocation/connection.ts'
import { wholeNumber } from '../invocation/options.ts'
import { EXIT, note, printError, printResult, wantsJson } from '../terminal/output.ts'

interface BisectFlags {
  check?: string
  repeat?: number
  from?: string
  network?: boolean
}

function describeCheck({ runs, passes, exitCode }: CheckOutcome): string {
  if (runs > 1) return `${passes} of ${runs} passed`
  return exitCode === null ? 'timed out' : `exit ${exitCode}`
}

/** Reports each check as it ends, and returns the job once it is over. Ctrl-C stops it. */
function followJob({ client, poll }: OwnerConnection, starting: Promise<CheckJob>): Promise<CheckJob> {
  const stop = () =>
    void Promise.allSettled([
      starting.then(({ id }) => client.call('POST /checks/:job/stop', { params: { job: id } })),
    ])
  let reported = 0
  async function report() {
    const job = await client.call('GET /checks/:job', { params: { job: (await starting).id } })
    for (const { step, check } of wantsJson() ? [] : job.checked.slice(reported)) {
      const { depth, name } = await client.call('GET /steps/:step', { params: { step } })
      note(`${hasPassed(check) ? 'pass' : 'FAIL'}  step ${depth}  ${name}  (${describeCheck(check)})`)
    }
    reported = job.checked.length
    return job.status !== 'running' && job
  }
  process.once('SIGINT', stop)
  return poll(report, (event) => event.type === 'changed' && event.topic === 'checks').finally(() =>
    process.off('SIGINT', stop),
  )
}

function describeFinding({ kind, check }: BisectFinding, step: Step): string {
  const place = `step ${step.depth}, "${step.name}" (${step.id})`
  if (kind === 'fails-at-start') {
    return `\`${check.command}\` already fails where the search starts, at ${place}: ${describeCheck(check)}.\nIt passes at no later step either.`
  }
  return [
    `\`${check.command}\` first fails at ${place}: ${describeCheck(check)}.`,
    `See what it changed:  anabranch diff ${step.id}`,
  ].join('\n')
}

async function bisect(branch: string, { check: command, repeat, from, network }: BisectFlags) {
  const connection = await currentConnection()
  const { client, environment } = connection
  const body = { command, repeat, from, network, environment }
  const starting = client.call('POST /branches/:branch/bisect', { params: { branch }, body })
  const { finding, error, checked } = await followJob(connection, starting)
  if (error) throw new AnabranchError(error.code, error.message, error)
  if (!finding) {
    process.exitCode = EXIT.interrupted
    const message = `The search was stopped after ${counted(checked.length, 'check')}.`
    return printError({ code: 'stopped', message, hint: 'The outcomes so far are recorded on the steps.' })
  }
  if (finding.kind === 'passes-at-head') {
    throw new AnabranchError(
      'check-passes',
      `\`${finding.check.command}\` passes at the head, so no step broke it.`,
      {
        hint: 'If it fails only now and then, run it more often with --repeat N.',
      },
    )
  }
  const step = await client.call('GET /steps/:step', { params: { step: finding.step } })
  if (wantsJson() && finding.kind === 'fails-at-start') note(describeFinding(finding, step))
  printResult(step, () => describeFinding(finding, step))
}

export function addCompareCommands(program: Command) {
  program
    .command('compare')
    .description('put branches side by side: verdicts, checks, cost and the files that they changed')
    .argument('[branches...]', 'by default, the latest forks')
    .addOption(runOption())
    .action(async (branches: string[], { run }: { run?: string }) => {
      const { printComparison } = await import('./comparison.ts')
      await printComparison(await currentReader(), branches, run)
    })

  program
    .command('bisect')
    .description('find the step whose files made a check fail, without asking a model')
    .argument('<branch>')
    .option('--check <command>', "exits with 0 when all is well; by default, the branch's own check")
    .option('--repeat <n>', 'how often to run it at each step; every run must pass', wholeNumber(1, 1000))
    .option('--from <step>', 'leave the steps before this one alone')
    .option('--network', 'let a sandboxed check use the network')
    .action(bisect)
}
