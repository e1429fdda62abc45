import { Select } from '../ui/fields.tsx'
import { SORTS, type Sort } from './ranking.ts'

export function SortMenu({
  sort,
  judged,
  onChange,
}: {
  sort: Sort
  judged: boolean
  onChange(sort: Sort): void
}) {
  return (
    <Select
      aria-label="Sort"
      className="h-7! w-full"
      value={sort}
      onChange={(next) => onChange(next as Sort)}
    >
      {Object.entries(SORTS).map(([value, label]) => (
        <option key={value} value={value} disabled={value === 'judge' && !judged}>
          {label}
        </option>
      ))}
    </Select>
  )
}
