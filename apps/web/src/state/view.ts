import type { BranchId, RunId, StepId } from '@anabranch/core'
import { create } from 'zustand'
// Takes the token out of the address before the view is read from it.
import '../data/client.ts'
import { useToasts } from '../ui/toasts.ts'
import { type PanelAddress, panelIn, usePanel } from './inspector-panel.ts'

/** What is on screen. All of it is in the address, so reload and Back work. */
export interface View {
  run: RunId | null
  /** With no step, the selection follows this branch's head. */
  branch: BranchId | null
  step: StepId | null
  marked: readonly BranchId[]
  /** Not empty while the comparison is open. */
  compare: readonly BranchId[]
  /** With no run: the folder whose latest run to open, or else to offer in the task box. */
  project: string | null
  /** With no run: show the task box even though there are runs. */
  starting: boolean
}

const NOTHING: View = {
  run: null,
  branch: null,
  step: null,
  marked: [],
  compare: [],
  project: null,
  starting: false,
}

function readView(): View {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const list = (name: string) => [...new Set(fragment.get(name)?.split(',').filter(Boolean))] as BranchId[]
  return {
    run: (fragment.get('run') || null) as RunId | null,
    branch: fragment.get('branch') as BranchId | null,
    step: fragment.get('step') as StepId | null,
    marked: list('marked'),
    compare: list('compare'),
    project: fragment.get('project'),
    starting: fragment.has('new'),
  }
}

function addressOf({ starting, ...view }: View, { tab, file, scope }: Partial<PanelAddress> = {}): string {
  const panel = view.run && { tab: tab === 'transcript' ? null : tab, file, scope }
  const parts = Object.entries({ ...view, ...panel }).flatMap(([name, value]) => {
    const values: string[] = [value ?? []].flat()
    return values.length > 0 ? [`${name}=${values.map(encodeURIComponent).join(',')}`] : []
  })
  return `${location.origin}/#${[...(starting ? ['new'] : []), ...parts].join('&')}`
}

export const useView = create<View>(readView)

/** `replace` leaves no entry for Back. */
export function navigate(change: Partial<View>, { replace = false } = {}): void {
  useView.setState(change)
  showInAddress(replace)
}

function showInAddress(replace: boolean): void {
  const address = addressOf(useView.getState(), usePanel.getState())
  if (address !== location.href) history[replace ? 'replaceState' : 'pushState'](null, '', address)
}

const panelInAddress = () => panelIn(new URLSearchParams(location.hash.slice(1)))
usePanel.setState(panelInAddress())

// Opening a file adds a history entry. Switching tabs does not, nor does a change that came from the address.
usePanel.subscribe(({ file }, before) =>
  showInAddress(file === before.file || file === panelInAddress().file),
)

useView.subscribe(({ run }, before) => before.run && run !== before.run && useToasts.setState([], true))

export function openRun(
  run: RunId,
  at: Partial<Pick<View, 'step' | 'branch'>> = {},
  options?: { replace: boolean },
) {
  navigate({ ...NOTHING, run, ...at }, options)
  revealSelected()
}

export const openStart = (project: string | null = null) => navigate({ ...NOTHING, project, starting: true })

/** Where the graph has been asked to look. It sets this back to null once it has. */
export const useReveal = create<StepId | BranchId | null>(() => null)

/** Brings a step, or a branch's tip, into view. The camera moves for nothing else. */
export const reveal = (target: StepId | BranchId) => useReveal.setState(target, true)

function revealSelected(): void {
  const { step, branch } = useView.getState()
  useReveal.setState(step ?? branch, true)
}

// A link, a reload and Back all ask to see what they select.
revealSelected()
addEventListener('hashchange', () => {
  useView.setState(readView())
  usePanel.setState(panelInAddress())
  revealSelected()
})

interface SelectOptions {
  reveal?: boolean
  replace?: boolean
}

/** Selects a step, and leaves the comparison. `branch` says on whose history it was picked. */
export function selectStep(step: StepId, options: SelectOptions & { branch?: BranchId } = {}): void {
  navigate({ step, branch: options.branch ?? null, compare: [] }, options)
  if (options.reveal) reveal(step)
}

/** Selects a branch's tip, so that the inspector follows its head. */
export function selectBranch(branch: BranchId, options: SelectOptions = {}): void {
  navigate({ step: null, branch, compare: [] }, options)
  if (options.reveal) reveal(branch)
}

export const setMarked = (marked: readonly BranchId[]) => navigate({ marked }, { replace: true })

export function toggleMark(branch: BranchId): void {
  const { marked } = useView.getState()
  setMarked(marked.includes(branch) ? marked.filter((id) => id !== branch) : [...marked, branch])
}

export const openCompare = (compare: readonly BranchId[]) => navigate({ compare })
export const isComparing = () => useView.getState().compare.length > 0
export const closeCompare = () => navigate({ compare: [] })

/** An address that opens this step. It holds no token. */
export const linkToStep = (run: RunId, step: StepId) => addressOf({ ...NOTHING, run, step })
