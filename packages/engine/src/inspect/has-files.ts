import { AnabranchError, type StepRecord } from '@anabranch/core'

export const noFilesAt = (step: StepRecord) =>
  new AnabranchError('no-files', `"${step.name}" was read from another agent's log, which holds no files.`, {
    hint: "Send it a prompt or fork it first: that branch starts from the folder's files.",
  })

export function checkHasFiles(step: StepRecord) {
  if (step.detail.imported) throw noFilesAt(step)
}
