/** Splits items into the groups that shared keys connect. Groups and their members keep the order given. */
export function connectedGroups<Item, Key>(
  items: readonly Item[],
  keysOf: (item: Item) => Iterable<Key>,
): Item[][] {
  const leaders = items.map((_, index) => index)
  const firstWith = new Map<Key, number>()

  function leaderOf(index: number): number {
    let at = index
    while (leaders[at] !== at) at = leaders[at] ?? at
    leaders[index] = at
    return at
  }

  for (const [index, item] of items.entries()) {
    for (const key of keysOf(item)) {
      const first = firstWith.get(key)
      if (first === undefined) firstWith.set(key, index)
      else {
        const [a, b] = [leaderOf(first), leaderOf(index)]
        leaders[Math.max(a, b)] = Math.min(a, b)
      }
    }
  }
  const groups = new Map<number, Item[]>()
  for (const [index, item] of items.entries()) {
    const group = groups.get(leaderOf(index))
    if (group) group.push(item)
    else groups.set(index, [item])
  }
  return [...groups.values()]
}
