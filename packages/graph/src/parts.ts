import type { BranchId, Environment } from '@anabranch/core'
import { bindAll } from './bind.ts'
import { admitGroup } from './branches/admit.ts'
import { answerApproval } from './branches/approvals.ts'
import { archiveBranches, putAway } from './branches/archive.ts'
import { changeBranch, resumeBranch, sendToBranch, stopBranch } from './branches/control.ts'
import { deleteBranch, deleteRun } from './branches/delete.ts'
import { appendFileStep, forkWithFileStep } from './branches/edits.ts'
import { forkStep, retryBranch } from './branches/fork.ts'
import { importerOf } from './branches/import.ts'
import { composeInstruction } from './branches/instruction.ts'
import { admitFork, launchFork, launchFresh } from './branches/launch.ts'
import { addListenedBranch, appendListened, listen } from './branches/listen.ts'
import { addRoot, changeRun, createRun } from './branches/runs.ts'
import { runCheck } from './checks/check.ts'
import { environmentOf, type Kernel } from './kernel/kernel.ts'
import type { Scheduler } from './kernel/scheduler.ts'
import { delegateRequest } from './loop/delegation.ts'
import { ask, openHandle } from './loop/handle.ts'
import { prepareChoices } from './merge/choices.ts'
import { checkAs, setUpMerge } from './merge/commands.ts'
import { computeMerge } from './merge/compute.ts'
import { checkMerge, makeReady, useReview } from './merge/land.ts'
import { landIfClean, planMerge } from './merge/merge.ts'
import type { Records } from './record/records.ts'
import { runSetup } from './steps/setup.ts'
import { redoOperation, registerUndo, undoOperation } from './undo/undo.ts'

/** All that the kernel offers. A feature is given the parts that it names, and never the kernel itself. */
export function partsOf(kernel: Kernel) {
  const { store, history, workspace, commands, events, environment, environments, closing } = kernel
  return {
    store,
    history,
    workspace,
    commands,
    events,
    environment,
    closing,
    scheduler: kernel.scheduler as Omit<Scheduler, 'start' | 'close'>,
    environments: {
      of: environmentOf.bind(null, kernel),
      set: (branch: BranchId, sent: Environment) => void environments.set(branch, sent),
      all: () => [environment, ...environments.values()],
    },
    /** What a person or a script can ask of branches and runs. */
    control: bindAll(kernel, {
      forkStep,
      retryBranch,
      sendToBranch,
      resumeBranch,
      stopBranch,
      changeBranch,
      answerApproval,
      archiveBranches,
      putAway,
      deleteBranch,
      changeRun,
      deleteRun,
    }),
    /** Starts branches. Nothing starts unless it was admitted. */
    launcher: bindAll(kernel, {
      createRun,
      addRoot,
      composeInstruction,
      admitGroup,
      admitFork,
      launchFork,
      launchFresh,
      delegateRequest,
    }),
    /** Records files that no driver wrote. */
    fileSteps: bindAll(kernel, { appendFileStep, forkWithFileStep, runSetup }),
    checker: bindAll(kernel, { runCheck, checkAs }),
    merger: bindAll(kernel, {
      planMerge,
      prepareChoices,
      computeMerge,
      setUpMerge,
      makeReady,
      landIfClean,
      checkMerge,
      useReview,
    }),
    operations: bindAll(kernel, { undoOperation, redoOperation, registerUndo }),
    /** Records an agent that works in the user's terminal. */
    listener: bindAll(kernel, { addListenedBranch, appendListened, listen }),
    /** Reaches a branch's driver, or gives what that driver would have, outside its loop. */
    drivers: bindAll(kernel, { ask, openHandle }),
    importer: importerOf(kernel),
  }
}

export type KernelParts = ReturnType<typeof partsOf>

/** The store, in which steps and branches can only be read, and the named parts of the kernel. */
export type Needs<Part extends keyof KernelParts> = Records & Pick<KernelParts, Part>
