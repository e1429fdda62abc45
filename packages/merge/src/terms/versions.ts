/**
 * One thing (a tree, a file, a hunk, a JSON value) as every side and every base has it.
 *
 * All levels of a merge follow one rule: a side gives way to another if it still has the value of the base
 * that those two share. With two sides that is a three-way merge. With more, each pair has its own base,
 * and since no side comes first, their order cannot matter.
 */
export interface Versions<T> {
  /** The sides' values, then the bases', oldest base first. */
  readonly values: readonly T[]
  /** The sides that can still affect the outcome, as indexes into `values`. */
  readonly sides: readonly number[]
  /** For two different sides, the index of their base. */
  readonly baseOf: readonly (readonly number[])[]
}

export interface Narrowed<T> extends Versions<T> {
  /** The remaining sides all have the same value. */
  readonly agreed: boolean
}

export const valueAt = <T>({ values }: Versions<T>, index: number) => values[index] as T

export const sideValues = <T>(versions: Versions<T>) => versions.sides.map((side) => valueAt(versions, side))

export const firstValue = <T>(versions: Versions<T>) => valueAt(versions, versions.sides[0] as number)

export const baseBetween = ({ baseOf }: Versions<unknown>, a: number, b: number) => baseOf[a]?.[b] as number

/** The bases between the remaining sides, oldest first. */
export function basesOf(versions: Versions<unknown>): number[] {
  const bases = new Set<number>()
  for (const a of versions.sides) {
    for (const b of versions.sides) if (a < b) bases.add(baseBetween(versions, a, b))
  }
  return [...bases].sort((a, b) => a - b)
}

/** The version that the others are lined up against. */
export const anchorOf = (versions: Versions<unknown>) => basesOf(versions)[0] ?? (versions.sides[0] as number)

/** The indexes whose values can still affect the outcome. */
export const inPlay = (versions: Versions<unknown>) => [...versions.sides, ...basesOf(versions)]

export function mapVersions<T, U>(versions: Versions<T>, map: (value: T, index: number) => U): Versions<U> {
  return { values: versions.values.map(map), sides: versions.sides, baseOf: versions.baseOf }
}

/** Maps only the versions in play, since reading or parsing the others would be wasted, and may fail. */
export function mapInPlay<T, U>(versions: Versions<T>, map: (value: T) => U, otherwise: U): Versions<U> {
  const wanted = new Set(inPlay(versions))
  return mapVersions(versions, (value, index) => (wanted.has(index) ? map(value) : otherwise))
}

/** Drops the sides that give way. Values are equal when their keys are. */
export function narrow<T>(
  versions: Versions<T>,
  keyOf: (value: T) => unknown = (value) => value,
): Narrowed<T> {
  const { values, baseOf } = versions
  const keys = values.map((value) => keyOf(value))
  const givesWay = (side: number, to: number) =>
    keys[side] !== keys[to] && keys[side] === keys[baseBetween(versions, side, to)]

  const accounted = new Set(versions.sides.filter((side) => !versions.sides.some((to) => givesWay(side, to))))
  const dropped = new Set<number>()
  // Sides that give way only to each other, in a circle, are never reached from here, and so stay.
  for (const to of accounted) {
    if (accounted.size === versions.sides.length) break
    for (const side of versions.sides) {
      if (!givesWay(side, to)) continue
      accounted.add(side)
      dropped.add(side)
    }
  }
  const sides = versions.sides.filter((side) => !dropped.has(side))
  return { values, baseOf, sides, agreed: sides.every((side) => keys[side] === keys[sides[0] as number]) }
}
