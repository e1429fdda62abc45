import { AnabranchError } from '@anabranch/core'
import { useMutation } from '@tanstack/react-query'
import { showError } from './toasts.ts'

interface Action<Args extends unknown[]> {
  run(...args: Args): void
  pending: boolean
  error: Error | null
}

/**
 * Something that the user asked for. A failure shows as a toast with its hint, unless the caller
 * says `inline` and shows `error` itself.
 */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => Promise<unknown>,
  options: { inline?: boolean } = {},
): Action<Args> {
  const { mutate, isPending, error } = useMutation({
    mutationFn: (args: Args) => work(...args),
    onError: options.inline ? undefined : (failure) => showError(failure),
  })
  return { run: (...args) => mutate(args), pending: isPending, error }
}

/** The same outside a component, such as in a command or a menu. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(showError)
}

export const hasCode = (error: unknown, code: string): error is AnabranchError =>
  error instanceof AnabranchError && error.code === code
