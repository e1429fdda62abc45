/** The last part of a folder's path. */
export const folderName = (path: string) => path.split('/').findLast(Boolean) ?? path

const relative = new Intl.RelativeTimeFormat('en-US', { style: 'narrow' })

export function timeAgo(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return relative.format(-minutes, 'minute')
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), 'hour')
  return relative.format(-Math.floor(minutes / (24 * 60)), 'day')
}
