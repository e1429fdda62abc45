import { bindAll, type Needs } from '@anabranch/graph'
import { holdBackPrivate } from './hold-back.ts'
import { privateFilesOf } from './private-files.ts'
import { publicViewOf } from './public-run.ts'

export type PrivacyDeps = Needs<'workspace' | 'environment' | 'environments'>

export type Privacy = ReturnType<typeof createPrivacy>

/** Keeps what a project ignores out of commits, patches and exports. */
export const createPrivacy = (deps: PrivacyDeps) => ({
  ...bindAll(deps, { privateFilesOf, holdBackPrivate, publicViewOf }),
  close() {},
})
