/** Always mounted; `openSettings` shows it. */
export function SettingsDialog() {
  return null
}
