import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, tempFolder, until } from '@anabranch/testkit'

export const write = (path, content) => call('write_file', { path, content })

export const over = (app, { id }) =>
  until(() => {
    const job = app.engine.compare.job(id)
    return job.status !== 'running' && job
  })

/** A file outside the project, where a check can count its runs. */
export function tally() {
  const path = join(tempFolder(), 'runs')
  return { path, mark: `echo >> ${path}`, count: () => (existsSync(path) ? readFileSync(path).length : 0) }
}
