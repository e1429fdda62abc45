export { addFiles } from './add-files.ts'
export { forgetExec, keepExec, readExec, startExec, stopExec, unkeptFiles } from './exec.ts'
export { catchUpWithFolders, closeFolder, openFolder, watchOpenedFolders } from './folders.ts'
