import type { Frozen, WebPage } from '@anabranch/core'
import { safeProse } from '../ui/safe-text.ts'

function PageLink({ url = '', title }: WebPage) {
  const words = safeProse(title || url)
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return words
  return (
    <>
      <a href={url} title={url} target="_blank" rel="noreferrer noopener" className="text-accent underline">
        {words}
      </a>{' '}
      {new URL(url).hostname}
    </>
  )
}

/** Each page once. A page chooses its own title, so its host stands beside it. */
export function WebPages({ label, pages }: { label: string; pages: Frozen<WebPage[]> }) {
  const distinct = new Map(pages.map((page) => [page.url ?? '', page]))
  return (
    <ol aria-label={label} className="list-inside list-decimal text-sm text-muted wrap-anywhere">
      {[...distinct].map(([url, page]) => (
        <li key={url}>
          <PageLink {...page} />
        </li>
      ))}
    </ol>
  )
}
