import * as z from 'zod'
import { branchIdSchema } from '../schemas/ids.ts'
import { noticeSchema } from '../schemas/outcomes.ts'
import { stepSchema } from '../schemas/step.ts'
import type { RouteTable } from './route.ts'

const openedFolderSchema = z.object({
  folder: z.string(),
  /** Takes the folder's edits. After a conflict it is a new fork of the branch that was asked for. */
  branch: branchIdSchema,
  notices: z.array(noticeSchema),
})

const addFilesSchema = z.strictObject({
  files: z
    .array(z.strictObject({ path: z.string(), base64: z.base64() }))
    .min(1)
    .max(1000),
  /** False refuses with `file-exists` where anything is at one of the paths. */
  replace: z.boolean().optional(),
})

const dropHunkSchema = z.strictObject({
  /** These three are as for `GET /steps/:step/changes`. */
  step: z.string(),
  against: z.string().optional(),
  path: z.string(),
  /** Its place among that file's hunks, from 0. */
  hunk: z.int().min(0),
})

export const editRoutes = {
  'POST /branches/:branch/open': {
    summary: "Get a runnable folder that shows a branch's head, and whose edits come back as steps",
    response: openedFolderSchema,
  },
  'DELETE /branches/:branch/open': {
    summary: "Record the last edits in a branch's folder, and stop watching it. The folder stays",
    response: openedFolderSchema,
  },
  'POST /branches/:branch/files': {
    summary: 'Add files to a branch as an edit step',
    body: addFilesSchema,
    response: stepSchema,
  },
  'POST /branches/:branch/drop-hunk': {
    summary: "Take one hunk of a diff out of a branch's files, as an edit step",
    body: dropHunkSchema,
    response: stepSchema,
  },
} satisfies RouteTable

export type OpenedFolder = z.infer<typeof openedFolderSchema>
export type AddFiles = z.infer<typeof addFilesSchema>
export type DropHunk = z.infer<typeof dropHunkSchema>
