import type { Track } from './align.ts'

/**
 * A run of changed lines among repeated ones could stand in several places. As in git, it goes opposite a
 * change in the other text if it can, and else as far down as it can. Two sides that made the same edit
 * thus report it in the same place.
 */
export function slideChanges({ ids, changed }: Track, other: Track): void {
  const facesChange = changesByPairsBefore(other)
  let pairs = 0
  let start = 0
  let end = 0

  function moveUp() {
    changed[--start] = 1
    changed[--end] = 0
    pairs--
    while (start > 0 && changed[start - 1]) start--
  }

  function moveDown() {
    changed[start++] = 0
    changed[end++] = 1
    pairs++
    while (end < ids.length && changed[end]) end++
  }

  while (end < ids.length) {
    if (!changed[end]) {
      end++
      pairs++
      continue
    }
    start = end
    while (end < ids.length && changed[end]) end++
    let size: number
    let facing: number
    // A run that meets another swallows it, and may then move further.
    do {
      size = end - start
      while (start > 0 && ids[start - 1] === ids[end - 1]) moveUp()
      facing = facesChange[pairs] ? end : -1
      while (end < ids.length && ids[start] === ids[end]) {
        moveDown()
        if (facesChange[pairs]) facing = end
      }
    } while (size !== end - start)
    while (facing >= 0 && end > facing) moveUp()
  }
}

function changesByPairsBefore({ changed }: Track): Uint8Array {
  const found = new Uint8Array(changed.length + 1)
  let pairs = 0
  for (let line = 0; line < changed.length; line++) {
    if (changed[line]) found[pairs] = 1
    else pairs++
  }
  return found
}
