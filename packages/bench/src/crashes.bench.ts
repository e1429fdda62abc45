// Kills a busy server at random moments. `KILLS=500 npm run bench -- crashes` is the long run.
import { removeTempFolders } from '@anabranch/testkit'
import { type KillReport, killRepeatedly } from './crashes/kills.ts'
import { printTable } from './harness/measure.ts'

const KILLS_PER_FOLDER = 10
const kills = Number(process.env.KILLS ?? 20)
const firstSeed = Number(process.env.SEED ?? 1)
const report: KillReport = { during: {}, stepsChecked: 0, resumed: 0 }

for (let done = 0, seed = firstSeed; done < kills; done += KILLS_PER_FOLDER, seed++) {
  const runner = seed % 2 === 0 ? 'directory' : undefined
  await killRepeatedly({ kills: Math.min(KILLS_PER_FOLDER, kills - done), seed, runner }, report).catch(
    (cause: unknown) => {
      throw new Error(`A promise was broken with SEED=${seed}.`, { cause })
    },
  )
  removeTempFolders()
}
printTable([
  [
    'Kills',
    'Reported steps found again',
    'Branches resumed',
    ...Object.keys(report.during).map((name) => `During ${name}`),
  ],
  [kills, report.stepsChecked, report.resumed, ...Object.values(report.during)],
])
