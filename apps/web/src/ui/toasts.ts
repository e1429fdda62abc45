import { toAnabranchError } from '@anabranch/core'
import { create } from 'zustand'
import { hintOf } from './hints.ts'

export interface Toast {
  message: string
  hint?: string
  action?: { label: string; run(): void }
  failed?: boolean
}

const SHOWN_MS = 6000
const MOST_SHOWN = 4

export const useToasts = create<readonly Toast[]>(() => [])

export function dismissToast(toast: Toast | null): void {
  useToasts.setState((toasts) => toasts.filter((each) => each !== toast), true)
}

/** A toast goes away by itself. A failure stays until it is dismissed. */
export function showToast(message: string, details: Omit<Toast, 'message'> = {}): Toast {
  const toast = { message, ...details }
  const others = useToasts.getState().filter((each) => each.message !== message)
  useToasts.setState([...others, toast].slice(-MOST_SHOWN), true)
  if (!toast.failed) setTimeout(() => dismissToast(toast), SHOWN_MS)
  return toast
}

export function showError(error: unknown): void {
  const body = toAnabranchError(error)
  showToast(body.message, { hint: hintOf(body), failed: true })
}
