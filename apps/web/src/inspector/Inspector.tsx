import type { Selection } from '../app/selection.ts'

/** The panel beside the graph, with the composer at its foot. */
export function Inspector(_props: Selection) {
  return null
}
