// Whether a preview gets slower with the applies that came before it.
import { startHarness } from '@anabranch/engine/testing'
import { call, gitRepository, removeTempFolders } from '@anabranch/testkit'
import { formatMs, formatRatio, medianOf, printTable, timed } from './harness/measure.ts'

const COUNTS = [10, 80]
const ROUNDS = 5

const repository = gitRepository({ 'a.txt': 'Start\n' })
const app = await startHarness({
  respond: ({ prompt, replies }) =>
    replies === 0 ? call('write_file', { path: 'a.txt', content: prompt }) : 'Done.',
})
const { id } = await app.run('Round 0', { project: repository.folder })
const { apply } = app.engine
const previews = {
  'Git branch': () => apply.gitBranch(id, { dryRun: true }),
  Patch: () => apply.work(id),
  Apply: () => apply.apply(id, { dryRun: true }),
}

const times = new Map(Object.keys(previews).map((name) => [name, [] as number[]]))
for (let applied = 1; applied <= Math.max(...COUNTS); applied++) {
  await apply.apply(id)
  await app.send(id, `Round ${applied}`)
  for (const [name, preview] of COUNTS.includes(applied) ? Object.entries(previews) : [])
    times.get(name)?.push(await medianOf(ROUNDS, () => timed(preview)))
}
await app.close()
removeTempFolders()

printTable([
  ['Preview', ...COUNTS.map((count) => `After ${count} applies`), 'Ratio'],
  ...[...times].map(([name, [few = 0, many = 0]]) => [
    name,
    formatMs(few),
    formatMs(many),
    formatRatio(many / few),
  ]),
])
