export type Frozen<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends object
    ? { readonly [K in keyof T]: Frozen<T[K]> }
    : T

/** Freezes a JSON value in place, so that branches can share it. */
export function freeze<T>(value: T): Frozen<T> {
  const pending: unknown[] = [value]
  while (pending.length > 0) {
    const item = pending.pop()
    if (typeof item !== 'object' || item === null || Object.isFrozen(item)) continue
    for (const child of Object.values(Object.freeze(item))) if (typeof child === 'object') pending.push(child)
  }
  return value as Frozen<T>
}
