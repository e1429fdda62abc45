/** The merge dialogs and commands of the open run. */
export function MergeLayer() {
  return null
}
