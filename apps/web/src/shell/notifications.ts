import { AnabranchError, counted, type Run } from '@anabranch/core'
import { usePreferences } from '../state/preferences.ts'
import { openRun, useView } from '../state/view.ts'
import { showToast } from '../ui/toasts.ts'

const permitted = () => 'Notification' in window && Notification.permission === 'granted'

export async function toggleNotifications(): Promise<void> {
  if (usePreferences.getState().notify) {
    usePreferences.setState({ notify: false })
    return void showToast('Notifications are off.')
  }
  if ('Notification' in window) await Notification.requestPermission()
  if (!permitted()) {
    throw new AnabranchError('no-notifications', 'The browser does not let this page notify you.', {
      hint: "Allow notifications in the browser's settings for this site, and try again.",
    })
  }
  usePreferences.setState({ notify: true })
  showToast('You will be notified when a run finishes while you look elsewhere.')
}

/** Notifies that a run's last running branch has stopped, unless the user is watching it. */
export function notifyIdle(run: Run): void {
  const watching = document.hasFocus() && useView.getState().run === run.id
  if (watching || !usePreferences.getState().notify || !permitted()) return
  const body =
    run.needsYou > 0
      ? `${counted(run.needsYou, 'branch needs', 'branches need')} you.`
      : 'No branch is working any more.'
  // The tag makes one notification of those from several tabs.
  const notification = new Notification(run.title, {
    body,
    tag: `${run.id} ${run.updatedAt}`,
    icon: '/icon.svg',
  })
  notification.onclick = () => {
    focus()
    if (useView.getState().run !== run.id) openRun(run.id)
  }
}
