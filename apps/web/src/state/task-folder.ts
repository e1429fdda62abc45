import type { Projects } from '@anabranch/core'
import { useDraft } from '../data/drafts.ts'
import { useView } from './view.ts'

/** The folder in the task box, and a way to remember one: the link's, else the last one picked, else the likeliest. */
export function useTaskFolder(projects: Projects | undefined) {
  const [picked, remember] = useDraft('task folder', projects?.current ?? projects?.recent[0]?.path ?? null)
  return [useView((view) => view.project) ?? picked, remember] as const
}
