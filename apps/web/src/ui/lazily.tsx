import { AnabranchError } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import type { FunctionComponent, ReactNode } from 'react'
import { TypeAhead } from './TypeAhead.tsx'

function failToLoad(cause: unknown): never {
  throw new AnabranchError('part-not-loaded', 'This part of the explorer could not be loaded.', {
    hint: 'The server may have stopped, or been updated. Check that it runs, and try again.',
    cause,
  })
}

/**
 * A module's component, fetched when it is first shown. Put it inside a `Boundary`. React's own
 * `lazy` would keep the fallback up for 300 ms, which is far longer than a local server takes.
 */
export function lazily<Module, Name extends keyof Module>(
  name: Name,
  load: () => Promise<Module>,
  fallback: ReactNode = null,
): Module[Name] {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once, at the top of a module
  function Lazy(props: object) {
    const { data: Loaded } = useQuery({
      queryKey: ['fixed', 'component', name],
      queryFn: async () => (await load().catch(failToLoad))[name] as FunctionComponent,
      gcTime: Infinity,
      throwOnError: true,
    })
    return Loaded ? <Loaded {...props} /> : fallback
  }
  return Lazy as Module[Name]
}

/** For a dialog or a popover with a field, since typing may follow the click at once. */
export const lazilyWithField: typeof lazily = (name, load) => lazily(name, load, <TypeAhead />)
