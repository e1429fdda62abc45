import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { openWorkspace } from '@anabranch/workspace'

const trial = await openWorkspace({ home: tempFolder(), objects: stageObjects() })
await trial.close()
removeTempFolders()

/** The directory runner, and the best one that this machine has. */
export const RUNNERS = [...new Set(['directory', trial.runner.name])]
