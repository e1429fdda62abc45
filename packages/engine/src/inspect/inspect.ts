import { bindAll, type Needs } from '@anabranch/graph'
import type { Privacy } from '../privacy/privacy.ts'
import { blameAt } from './blame.ts'
import { changesAt, patchAt } from './changes.ts'
import { completeAt } from './completions.ts'
import { stepsThatChanged } from './file-steps.ts'
import { checkoutStep, contentAt, directoryAt, objectBytes, statAt } from './files.ts'
import { transcriptPage } from './transcript.ts'

export type InspectDeps = Needs<'workspace'> & { privacy: Privacy }

/** Shows a step's conversation, files and changes. */
export const createInspect = (deps: InspectDeps) => ({
  ...bindAll(deps, {
    blameAt,
    changesAt,
    patchAt,
    completeAt,
    stepsThatChanged,
    checkoutStep,
    directoryAt,
    contentAt,
    objectBytes,
    statAt,
    transcriptPage,
  }),
  close() {},
})
