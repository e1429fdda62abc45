import { pathToFileURL } from 'node:url'
import { realPathOf } from '../disk/entries.ts'
import { swapInText } from '../disk/path-swap.ts'

const CHECKOUT = /(?<=\/checkouts\/)[^/]+(?=\/files\/)/g

/**
 * For an agent that works in the directory `folder`, and whose history names other places: the project itself, or
 * the directory of the branch that it was forked from. Gives a function that points both at `folder`.
 */
export function pathTranslator(project: string | null, folder: string): (text: string) => string {
  const from = project === null ? [] : [project, realPathOf(project) ?? project]
  const inUrl = (path: string) => pathToFileURL(path).pathname
  return (text) => {
    const others = Array.from(text.matchAll(CHECKOUT), ([name]) => folder.replace(CHECKOUT, () => name))
    const paths = [...from, ...others]
    const encoded = paths.map(inUrl).filter((path) => !paths.includes(path))
    // The directory may lie inside the project, and must then stay as it is.
    const swapped = swapInText(text, { from: [...paths, folder], to: folder })
    return swapInText(swapped, { from: encoded, to: inUrl(folder) })
  }
}
