import { join } from 'node:path'
import { asFileName, type Context } from '../context.ts'
import { holdingsFolder } from '../directory/holdings.ts'
import { namesIn, removeAll } from '../disk/entries.ts'
import type { Scope } from '../workspace.ts'

/** A holding is a whole copy of the ignored files, too large to leave for a collection as a layer is. */
export async function removeHoldings(context: Context, { run, branch }: Scope) {
  const folder = holdingsFolder(context, run)
  for (const name of namesIn(folder)) {
    if (name.startsWith(`${asFileName(branch)}-`)) await removeAll(join(folder, name))
  }
}
