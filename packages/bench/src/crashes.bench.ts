// Kills a busy server at random moments. `KILLS=500 npm run bench -- crashes` is the long run.
import { installPinnedAgents, removeTempFolders } from '@anabranch/testkit'
import { type KillReport, killRepeatedly, type Setting } from './crashes/kills.ts'

const KILLS_PER_FOLDER = 10

/** A seed picks one, so a hundred kills go through all. */
const SETTINGS: [string, Setting][] = [
  ['directory', { runner: 'directory' }],
  ['sandbox with services', { services: true }],
  ['worker', { runner: 'container' }],
  ['driven Codex', { agent: 'codex' }],
  ['recorded Claude Code', { recorded: 'claude-code' }],
  ['sandbox', {}],
  ['directory with services', { runner: 'directory', services: true }],
  ['worker with services', { runner: 'container', services: true }],
  ['driven Claude Code', { agent: 'claude-code' }],
  ['recorded Codex', { recorded: 'codex' }],
]

const total = Number(process.env.KILLS ?? 100)
installPinnedAgents()
for (let done = 0, seed = Number(process.env.SEED ?? 0); done < total; done += KILLS_PER_FOLDER, seed++) {
  const [name, setting] = SETTINGS[seed % SETTINGS.length] as [string, Setting]
  const kills = Math.min(KILLS_PER_FOLDER, total - done)
  const report: KillReport = { during: {}, stepsChecked: 0, resumed: 0 }
  try {
    await killRepeatedly({ ...setting, kills, seed }, report)
    const during = Object.entries(report.during).map((entry) => entry.join(' '))
    console.log(
      `SEED=${seed}, ${name}: ${kills} kills, ${report.stepsChecked} steps found again, ${report.resumed} branches resumed. During: ${during.join(', ')}`,
    )
  } catch (error) {
    console.error(`SEED=${seed}, ${name}: a promise was BROKEN.`, error)
    process.exitCode = 1
  }
  removeTempFolders()
}
