import { type FunctionComponent, lazy } from 'react'

/** A module's component, fetched when it is first shown. Put it inside a `Boundary`. */
export function lazily<Module, Name extends keyof Module>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  return lazy(async () => ({ default: (await load())[name] as FunctionComponent })) as Module[Name]
}
