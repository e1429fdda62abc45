// The detached server that a command starts when the data folder has no owner.
import { Console } from 'node:console'
import { createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { dataFolder, type OwnerReport } from '@anabranch/client/node'
import { environmentFrom, toAnabranchError } from '@anabranch/core'
import { host } from './invocation/host.ts'

const home = dataFolder()
const report: OwnerReport = await host({
  home,
  environment: environmentFrom(process.env, null),
  detached: true,
}).then(
  (server) => ({ started: server !== null }),
  (error: unknown) => ({ error: toAnabranchError(error).toJSON() }),
)
const started = 'started' in report && report.started

if (started) {
  // Nobody reads this process's output once its starter has gone.
  const log = createWriteStream(join(home, 'owner.log'), { flags: 'a', mode: 0o600 }).on('error', () => {})
  globalThis.console = new Console(log)
}
process.send?.(report, undefined, undefined, () => {
  if (!started) process.exit(0)
})
