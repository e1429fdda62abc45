import { realpathSync, statSync } from 'node:fs'
import { register } from 'node:module'
import { basename } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { explorerUrl, type OwnerConnection } from '@anabranch/client/node'
import { connectionTo, scriptRun } from '@anabranch/client/script'
import { AnabranchError, counted, formatSpend, formatUsd, type RunId } from '@anabranch/core'
import { optionsOf, type StartFlags, selectionOf } from '../invocation/options.ts'
import { askApproval, canAsk } from '../terminal/approve.ts'
import { noteUnheldBudget } from '../terminal/describe.ts'
import { EXIT, note, printError } from '../terminal/output.ts'
import { clearProgress, OWN_TASK, showProgress } from '../terminal/progress.ts'
import { createStatusDisplay } from './status-display.ts'

const BLOCKED = ['branch-blocked', 'approval-needed', 'merge-conflict']

export function scriptPath(file: string): string {
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return realpathSync(file)
  throw new AnabranchError('missing-script', `There is no file ${file}.`, {
    hint: 'Give a JavaScript or TypeScript file.',
  })
}

/** Runs a workflow with `agent`, `parallel` and `merge` as globals. However it ends, it leaves no branch running. */
export async function runScript(
  connection: OwnerConnection,
  path: string,
  args: string[],
  flags: StartFlags & { project: boolean; webSearch?: boolean },
) {
  const { budgetUsd: budget, ...options } = optionsOf(flags)
  const defaults = {
    ...selectionOf(flags),
    ...options,
    budget,
    title: basename(path),
    project: flags.project ? undefined : null,
    webSearch: flags.webSearch,
  }
  const display = createStatusDisplay(connection)
  let run: RunId | undefined
  const script = scriptRun(connection, defaults, {
    task: OWN_TASK,
    approve: canAsk() ? (branch) => display.hold(() => askApproval(connection, branch)) : undefined,
    onRun(id) {
      run = id
      clearProgress()
      display.follow(id)
      display.say(`Watch it at ${explorerUrl(connection.client.address, { run })}`)
    },
  })
  connection.listen(showProgress)
  const { agent, parallel, merge } = connectionTo(script)
  Object.assign(globalThis, { agent, parallel, merge })
  process.argv = [process.execPath, path, ...args]

  const ending = await endingOf(() => importScript(path).then(script.idle))
  await script.close()
  display.close()
  if (ending !== 'finished')
    process.exitCode = ending === 'interrupted' ? EXIT.interrupted : report(ending.error)
  if (run && !connection.lost.aborted) await sumUp(connection, run, budget)
  // Timers and sockets of a script that was cut short must not keep the command alive.
  if (ending !== 'finished') process.stdout.write('', () => process.exit())
}

async function importScript(path: string) {
  const url = pathToFileURL(path).href
  process.setSourceMapsEnabled(true)
  register(new URL(/* @vite-ignore */ './script-hooks.js', import.meta.url), { data: url })
  await import(/* @vite-ignore */ url)
}

function endingOf(work: () => Promise<void>): Promise<'finished' | 'interrupted' | { error: unknown }> {
  return new Promise((resolve) => {
    const fail = (error: unknown) => resolve({ error })
    process.once('SIGINT', () => resolve('interrupted'))
    process.on('uncaughtException', fail).on('unhandledRejection', fail)
    const finish = () => {
      // What the script left on a timer now fails as in any program, and not in silence.
      process.off('uncaughtException', fail).off('unhandledRejection', fail)
      resolve('finished')
    }
    work().then(finish, fail)
  })
}

/** The nearest call in the user's own code. A script that does not parse has none. */
function callSiteOf({ stack = '' }: Error): string | undefined {
  const ours = fileURLToPath(new URL(/* @vite-ignore */ '.', import.meta.url))
  const foreign = ['node:', '/node_modules/', ours, pathToFileURL(ours).href]
  return stack
    .match(/(?<=^\s+)at .*:\d+:\d+\)?$/gm)
    ?.find((call) => !foreign.some((part) => call.includes(part)))
}

function report(thrown: unknown): number {
  if (thrown instanceof AnabranchError) {
    printError(thrown)
    return BLOCKED.includes(thrown.code) ? EXIT.blocked : EXIT.failed
  }
  const message = thrown instanceof Error ? thrown.message : String(thrown)
  const site = thrown instanceof Error ? callSiteOf(thrown) : undefined
  printError({
    code: 'script-failed',
    message,
    hint: `The script threw this${site ? ` ${site}` : ''}. Its branches were stopped.`,
  })
  return EXIT.failed
}

async function sumUp({ client }: OwnerConnection, id: RunId, budget: number | undefined) {
  const run = await client.call('GET /runs/:run', { params: { run: id } })
  noteUnheldBudget(budget, [run])
  const saved =
    run.savedUsd === null
      ? `${counted(run.usage.cacheRead, 'token')} read from cache`
      : `cache saved ${formatUsd(Math.max(run.savedUsd, 0))}`
  note(`${counted(run.branches, 'branch', 'branches')} · ${formatSpend(run)} · ${saved} · run ${run.id}`)
}
