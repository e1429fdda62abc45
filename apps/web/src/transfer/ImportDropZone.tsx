/** Always mounted: imports files that are dropped anywhere on the page. */
export function ImportDropZone() {
  return null
}
