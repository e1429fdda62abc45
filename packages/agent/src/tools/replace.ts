import { AnabranchError, counted } from '@anabranch/core'
import { nearestMatch } from './nearest-match.ts'

// With one character for each byte, whatever lies around the edit comes through in any encoding.
const raw = (text: string) => Buffer.from(text).toString('latin1')

const withCrlf = (text: string) => text.replace(/\r?\n/g, '\r\n')

interface Replacement {
  old_string: string
  new_string: string
  replace_all?: boolean
}

/** Replaces exact text. A model writes plain newlines, so in a CRLF file they stand for CRLF. */
export function replaceInFile(
  path: string,
  bytes: Uint8Array,
  edit: Replacement,
): { bytes: Buffer; count: number } {
  const text = Buffer.from(bytes).toString('latin1')
  const [before, after] = [raw(edit.old_string), raw(edit.new_string)]
  if (before === after) {
    throw new AnabranchError('edit-mismatch', 'old_string and new_string are the same.', {
      hint: 'Give the text as it should become.',
    })
  }
  const allCrlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text)
  const convert = (allCrlf && !before.includes('\r')) || !text.includes(before)
  const pieces = text.split(convert ? withCrlf(before) : before)
  const count = pieces.length - 1
  if (count === 0) {
    const squeezed = (some: string) => some.replace(/[ \t\r\n]+/g, '')
    const nearly = squeezed(before) !== '' && squeezed(text).includes(squeezed(before))
    const nearest = nearestMatch(Buffer.from(bytes).toString(), edit.old_string)
    throw new AnabranchError(
      'edit-mismatch',
      `old_string does not occur in ${path}${nearly ? ', except with other whitespace' : ''}.`,
      {
        hint: nearest
          ? `Copy the text exactly, without line numbers. The nearest match is:\n${nearest}`
          : 'Read the file, and copy the text exactly.',
      },
    )
  }
  if (count > 1 && !edit.replace_all) {
    throw new AnabranchError('edit-mismatch', `old_string occurs ${counted(count, 'time')} in ${path}.`, {
      hint: 'Add lines around it until it occurs once, or set replace_all.',
    })
  }
  return { bytes: Buffer.from(pieces.join(convert ? withCrlf(after) : after), 'latin1'), count }
}
