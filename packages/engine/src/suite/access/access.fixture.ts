import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '@anabranch/core'

/** What the model was told of each call in a branch's history. */
export const resultsOf = (app, branch) =>
  app
    .log(branch.id)
    .filter(({ kind }) => kind === 'tool')
    .map(({ id }) => textOf(app.kernel.history.at(id).content().blocks))

/** Every file of a data folder, as it is on disk. */
export const storedText = (home) =>
  readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => readFileSync(path, 'latin1'))
    .join('\n')
