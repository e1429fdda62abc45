import type { Activity, BranchId, LiveEvent, Progress } from '@anabranch/core'
import { create } from 'zustand'

/** A command can print without end; the recorded step holds all of it. */
const KEPT_CHARACTERS = 200_000

const useActivities = create<ReadonlyMap<BranchId, Activity>>(() => new Map())
const useTasks = create<Readonly<Record<string, Progress>>>(() => ({}))

export function applyLiveEvents(events: readonly LiveEvent[]): void {
  if (events.length === 0) return
  const activities = new Map(useActivities.getState())
  for (const event of events) {
    if (event.type === 'ready') {
      activities.clear()
      for (const { branch, activity } of event.activities) activities.set(branch, activity)
    } else if (event.type === 'activity') {
      if (event.activity) activities.set(event.branch, event.activity)
      else activities.delete(event.branch)
    } else if (event.type === 'delta') {
      const activity = activities.get(event.branch)
      if (!activity) continue
      activities.set(event.branch, {
        ...activity,
        text: (activity.text + event.text).slice(-KEPT_CHARACTERS),
      })
    } else if (event.type === 'progress') {
      useTasks.setState({ [event.task]: event })
    }
  }
  useActivities.setState(activities, true)
}

/** What a branch is doing now. It changes with every word, so call it in the smallest component that shows it. */
export const useActivity = (branch: BranchId | null | undefined): Activity | undefined =>
  useActivities((activities) => (branch ? activities.get(branch) : undefined))

/** One field of it, for what need not render with every word. */
export const useActivityPart = <Field extends keyof Activity>(branch: BranchId, field: Field) =>
  useActivities((activities) => activities.get(branch)?.[field])

/** The latest progress of the `task` that was named in a request. */
export const useProgress = (task: string | null | undefined): Progress | undefined =>
  useTasks((tasks) => (task ? tasks[task] : undefined))
