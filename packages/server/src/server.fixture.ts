import { createClient } from '@anabranch/client'
import { environmentFrom, isActive } from '@anabranch/core'
import { removeTempFolders, startModelServer, tempFolder, until } from '@anabranch/testkit'
import { onTestFinished } from 'vitest'
import { startServer } from './server.ts'

/** A real server on a free port, against the strict model server. It closes with the test. */
export async function served({ respond = () => 'Done.', webRoot, ...modelOptions } = {}) {
  const model = await startModelServer({ respond, ...modelOptions })
  const home = tempFolder()
  const environment = environmentFrom({ PATH: process.env.PATH, HOME: tempFolder(), ...model.env }, null)
  const start = (port) => startServer({ home, port, environment, webRoot, runner: 'directory' })
  let server = await start(0)
  onTestFinished(async () => {
    await server.close()
    await model.close()
    removeTempFolders()
  })
  const address = { url: server.url, token: server.token }
  const client = createClient(address)
  const rest = ({ id }) =>
    until(async () => {
      const branch = await client.call('GET /branches/:branch', { params: { branch: id } })
      return !isActive(branch) && branch
    })
  const startRun = (prompt, body) =>
    client.call('POST /runs', { body: { prompt, project: null, options: { autoApprove: true }, ...body } })
  return {
    ...address,
    model,
    home,
    client,
    engine: () => server.engine,
    rest,
    startRun,
    run: async (...input) => rest(await startRun(...input)),
    async restart() {
      await server.close()
      server = await start(Number(new URL(address.url).port))
    },
  }
}
