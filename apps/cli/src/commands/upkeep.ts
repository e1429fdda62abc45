import { resolve } from 'node:path'
import {
  counted,
  type Damage,
  type DiskUse,
  formatBytes,
  type RunDiskUse,
  type Verification,
} from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { EXIT, printResult, table } from '../terminal/output.ts'

const STEPS_SHOWN = 10

function describeDamage({ message, steps }: Damage): string {
  const shown = steps.slice(0, STEPS_SHOWN).map(({ id, run, name }) => `  step ${id} of run ${run}: ${name}`)
  const more = steps.length > STEPS_SHOWN ? [`  and ${counted(steps.length - STEPS_SHOWN, 'more step')}`] : []
  return [message, ...shown, ...more].join('\n')
}

function describeVerification({ ok, objects, steps, repaired, damage }: Verification): string {
  const checked = `Checked ${counted(objects, 'object')} and ${counted(steps, 'step')}${repaired > 0 ? `, and repaired ${repaired}` : ''}`
  if (ok) return `${checked}. All is well.`
  const advice =
    'Other steps are whole. `anabranch verify --repair` takes damaged files from the project again; for the rest, restore a backup.'
  return [`${checked}.`, ...damage.map(describeDamage), advice].join('\n')
}

const describeDiskUse = ({ storeBytes, filesBytes }: DiskUse) =>
  `The store takes ${formatBytes(storeBytes)}, and ignored files and checkouts ${formatBytes(filesBytes)}.`

function describeRuns(runs: readonly RunDiskUse[]): string {
  const rows = runs.map(({ run, ownBytes, sharedBytes, title }) => [
    run,
    formatBytes(ownBytes),
    formatBytes(sharedBytes),
    title,
  ])
  const note = 'Shared files are listed for each run that uses them, but take their space once.'
  return `${table([['Run', 'Its own', 'Shared', 'Title'], ...rows])}\n\n${note}`
}

export function addUpkeepCommands(program: Command) {
  program
    .command('verify')
    .description('check every checksum, and name the steps that any damage affects')
    .option('--repair', 'drop damaged objects, and take files that the project still has from there')
    .action(async ({ repair }: { repair?: boolean }) => {
      const { client } = await currentConnection()
      const verification = await client.call('POST /storage/verify', { body: { repair } })
      printResult(verification, describeVerification)
      if (!verification.ok) process.exitCode = EXIT.failed
    })

  program
    .command('gc')
    .description('free the space of deleted runs and branches')
    .action(async () => {
      const { client } = await currentConnection()
      printResult(
        await client.call('POST /storage/collect'),
        (use) => `Freed ${formatBytes(use.freedBytes)}. ${describeDiskUse(use)}`,
      )
    })

  program
    .command('storage')
    .description('show how much disk each run keeps')
    .action(async () => {
      const { client } = await currentConnection()
      const [use, runs] = await Promise.all([client.call('GET /storage'), client.call('GET /storage/runs')])
      printResult({ ...use, runs }, () =>
        [describeDiskUse(use), ...(runs.length > 0 ? [describeRuns(runs)] : [])].join('\n\n'),
      )
    })

  program
    .command('trim')
    .description(
      "drop the ignored files of a run's old steps; its start and each branch's last step keep theirs",
    )
    .argument('<run>')
    .requiredOption('--yes', 'confirm, since this cannot be undone')
    .action(async (run: string) => {
      const { client } = await currentConnection()
      const trimmed = await client.call('POST /storage/runs/:run/trim', { params: { run } })
      printResult(
        trimmed,
        ({ freedBytes }) =>
          `Freed ${formatBytes(freedBytes)} in the data folder. Space in containers and on workers is not counted.`,
      )
    })

  program
    .command('backup')
    .description('copy the store to a new file, even while branches run')
    .argument('<file>')
    .action(async (file: string) => {
      const { client } = await currentConnection()
      printResult(
        await client.call('POST /storage/backup', { body: { file: resolve(file) } }),
        (backup) =>
          `Wrote ${backup.file} (${formatBytes(backup.bytes)}). To restore it, copy it to store.sqlite in an empty data folder.`,
      )
    })
}
