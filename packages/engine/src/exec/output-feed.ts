/** One command's output, in pieces that are stamped with a cursor. Of a flood it keeps the end. */
export function outputFeed(mostCharacters: number) {
  const pieces: { cursor: number; text: string }[] = []
  let length = 0
  let droppedUpTo = 0
  return {
    add(cursor: number, text: string) {
      pieces.push({ cursor, text })
      length += text.length
      if (length <= mostCharacters) return
      let count = 0
      for (const piece of pieces) {
        if (length <= mostCharacters / 2) break
        length -= piece.text.length
        droppedUpTo = piece.cursor
        count++
      }
      pieces.splice(0, count)
    },
    since(cursor: number): string {
      const fresh = pieces.slice(pieces.findLastIndex((piece) => piece.cursor <= cursor) + 1)
      const gap = cursor < droppedUpTo ? '\n[some output was not kept]\n' : ''
      return gap + fresh.map(({ text }) => text).join('')
    },
  }
}
