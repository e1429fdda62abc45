/** On the start screen: brings in another agent's log or an archive. */
export function ImportPanel() {
  return null
}
