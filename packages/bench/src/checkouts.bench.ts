// What a command costs in an open checkout, beside plain bash, and what recording costs while a service runs.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { newBranchId, newRunId } from '@anabranch/core'
import { openStore } from '@anabranch/store'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { openWorkspace } from '@anabranch/workspace'
import { formatMs, median, printTable, timed } from './harness/measure.ts'

const ROUNDS = 15
const TARGET_MS = 15
/** A model takes far longer than this between two commands. */
const THINKING_MS = 100
const SIZES = [260, Number(process.env.IGNORED_FILES ?? 26_000)] as const

/** In turns with plain bash, so that both meet the same load. */
async function besideBash(work: () => Promise<unknown>, isBackToBack = false) {
  const [ours, bash]: [number[], number[]] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    // Bash goes first, or it would share the cores with what a command leaves to be done behind it.
    await sleep(THINKING_MS)
    bash.push(await timed(() => once(spawn('bash', ['-c', 'true']), 'close')))
    if (isBackToBack) await work()
    ours.push(await timed(work))
  }
  return median(ours) - median(bash)
}

function projectWith(ignoredFiles: number) {
  const paths = Array.from(
    { length: ignoredFiles },
    (_, at) => `node_modules/p${Math.floor(at / 10)}/${at}.js`,
  )
  return tempFolder({
    '.gitignore': 'node_modules\ndata\n',
    ...Object.fromEntries(paths.map((path) => [path, path])),
  })
}

async function measure(project: string, runner?: 'directory') {
  const home = tempFolder()
  const store = openStore(home)
  const workspace = await openWorkspace({ home, runner, objects: store.objects })
  const scope = { run: newRunId(), project, branch: newBranchId() }
  const access = { network: false, variables: { PATH: process.env.PATH ?? '', HOME: tempFolder() } }
  try {
    let { files } = await workspace.begin(scope.run, project)
    const run = async (command: string) => {
      const outcome = await workspace.run(scope, files, { ...access, command, timeoutMs: 60_000 })
      if (outcome.exitCode !== 0) throw new Error(`${command} failed: ${outcome.output}`)
      files = outcome.files
    }
    await run('true')
    const quiet = await besideBash(() => run('true'))
    const backToBack = await besideBash(() => run('true'), true)
    await (await workspace.checkout(scope, files, access)).services.start('sleep 600')
    const serving = await besideBash(() => run('true'))
    const writing = await besideBash(() => run('echo row >> data'))
    return { name: workspace.runner.name, quiet, backToBack, serving, writing }
  } finally {
    await workspace.close()
    store.close()
  }
}

async function report() {
  const [small = '', large = ''] = SIZES.map(projectWith)
  const rows = []
  for (const runner of [undefined, 'directory'] as const) {
    const [few, many] = [await measure(small, runner), await measure(large, runner)]
    const row = (label: string, key: Exclude<keyof typeof few, 'name'>, target = '') => [
      `${few.name}: ${label}`,
      ...[few[key], many[key]].map(formatMs),
      target,
    ]
    const verdict = (ms: number) => `${TARGET_MS} ms over bash: ${ms <= TARGET_MS ? 'met' : 'MISSED'}`
    rows.push(
      row('a recorded `true`', 'quiet', verdict(Math.max(few.quiet, many.quiet))),
      row(
        'the same, with no pause between',
        'backToBack',
        verdict(Math.max(few.backToBack, many.backToBack)),
      ),
      row('with a service running', 'serving'),
      row('and one file written', 'writing'),
    )
    if (few.name === 'directory') break
  }
  const sizes = SIZES.map((size) => `${size.toLocaleString('en')} ignored files`)
  printTable([['Beyond plain bash', ...sizes, 'Target'], ...rows])
}

await report().finally(removeTempFolders)
