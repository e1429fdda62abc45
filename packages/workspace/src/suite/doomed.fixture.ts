// A process for tests to kill or to starve of disk. Runs each command in turn, and prints its outcome as a line.
import { openStore } from '@anabranch/store'
import { openWorkspace } from '../open.ts'

const { home, runner, scope, commands, service, idles } = JSON.parse(process.argv[2])
const workspace = await openWorkspace({ home, runner, objects: openStore(home).objects })
let { files } = await workspace.begin(scope.run, scope.project)
for (const command of commands) {
  const request = { command, timeoutMs: 50_000, network: false, variables: { PATH: process.env.PATH } }
  if (service && command === commands[0])
    await (await workspace.checkout(scope, files, request)).services.start(service)
  const outcome = await workspace.run(scope, files, request).catch((error) => ({ files, error: error.code }))
  files = outcome.files
  console.log(JSON.stringify(outcome))
}
await (idles ? workspace.release(scope) : workspace.close())
