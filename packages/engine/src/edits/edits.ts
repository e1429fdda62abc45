import { bindAll, type Needs } from '@anabranch/graph'
import { addFiles } from './add-files.ts'
import { dropHunk } from './drop-hunk.ts'
import { forkWithEdit } from './edit.ts'
import { appendEdit, appendOrFork, draftEdit, forkForEdit } from './edit-step.ts'
import { rewriteStep } from './rewrite.ts'

export type EditsDeps = Needs<'workspace' | 'commands' | 'scheduler' | 'launcher' | 'fileSteps'>

export type Edits = ReturnType<typeof createEdits>

/** Steps that a person makes by hand, here or in another feature. */
export const createEdits = (deps: EditsDeps) => ({
  ...bindAll(deps, {
    addFiles,
    dropHunk,
    forkWithEdit,
    rewriteStep,
    draftEdit,
    appendEdit,
    forkForEdit,
    appendOrFork,
  }),
  close() {},
})
