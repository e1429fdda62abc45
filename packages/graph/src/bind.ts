type Bound<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (
    first: never,
    ...rest: infer Rest
  ) => infer Result
    ? (...rest: Rest) => Result
    : never
}

/** Gives each function its first argument, so that whoever calls them needs nothing of it. */
export function bindAll<First, Functions extends Record<string, (first: First, ...rest: never[]) => unknown>>(
  first: First,
  functions: Functions,
) {
  const bound = Object.entries(functions).map(([name, each]) => [name, each.bind(null, first)])
  return Object.fromEntries(bound) as Bound<Functions>
}
