import type { Step, StepId } from '@anabranch/core'
import { create } from 'zustand'

/** A step's text, or with a `path` one of its files, is being edited for a fork. */
export const useEditing = create<{ step: StepId; path?: string } | null>(() => null)

export const startEditing = (step: StepId, path?: string) => useEditing.setState({ step, path }, true)
export const stopEditing = () => useEditing.setState(null, true)

export const canRewrite = ({ kind, detail }: Step) => kind === 'prompt' || (kind === 'tool' && !detail.final)
