import { AnabranchError } from '@anabranch/core'
import { useMutation } from '@tanstack/react-query'
import { useRef } from 'react'
import { showError } from './toasts.ts'

type Work<Args extends unknown[]> = (...args: Args) => Promise<unknown>

/** Something that the user asked for. It runs once at a time, and the caller shows its `error`. */
export function useFormAction<Args extends unknown[]>(work: Work<Args>) {
  // `isPending` is true only from the next render on.
  const running = useRef(false)
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (args: Args) => work(...args),
    onSettled() {
      running.current = false
    },
  })
  function run(...args: Args) {
    if (running.current) return
    running.current = true
    mutate(args)
  }
  return { run, pending: isPending, error, reset }
}

/** The same, but a failure shows as a toast with its hint. */
export const useAction = <Args extends unknown[]>(work: Work<Args>) =>
  useFormAction((...args: Args) => work(...args).catch(showError))

/** Shows a failure as a toast outside a component, such as in a command or a menu. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(showError)
}

export const hasCode = (error: unknown, code: string): error is AnabranchError =>
  error instanceof AnabranchError && error.code === code
