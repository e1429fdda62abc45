// A process whose data folder is a small disk. Runs a command that fills it, resumes, and prints what happened.

import { statfsSync } from 'node:fs'
import { call, removeTempFolders } from '@anabranch/testkit'
import { startHarness } from '../testing/index.ts'

const { home, runner, fillers } = JSON.parse(process.argv[2])
const usedMegabytes = () => {
  const { blocks, bfree, bsize } = statfsSync(home)
  return ((blocks - bfree) * bsize) / 1e6
}
let commands = []
const h = await startHarness({
  home,
  runner,
  files: { '.gitignore': 'out*\n' },
  respond: () => (commands.length > 0 ? call('bash', { command: commands.shift() }) : 'Done.'),
})
const reports = []
for (const filler of fillers) {
  commands = ['echo kept > out', filler, 'cat out; ls . "$TMPDIR" | grep filler; true']
  const before = usedMegabytes()
  const failed = await h.run('Go.')
  const lostMegabytes = usedMegabytes() - before
  const resumed = await h.rest(await h.kernel.control.resumeBranch(failed.id))
  const { output } = h.log(resumed.id).findLast(({ detail }) => detail.output).detail
  const seen = Buffer.from(h.kernel.store.objects.read(output)).toString()
  reports.push({
    filler,
    failure: failed.result?.reason?.code,
    lostMegabytes,
    verdict: resumed.result?.verdict,
    seen,
    isTold: h.model.requests.at(-1).text.includes('The disk filled up'),
  })
}
await h.close()
removeTempFolders()
console.log(JSON.stringify(reports))
