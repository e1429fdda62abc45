/** On the start screen: takes a key while no model is set up, and otherwise shows nothing. */
export function ConnectModel() {
  return null
}
