export const percentile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
  Number.NaN

export const median = (values: readonly number[]) => percentile(values, 0.5)

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export async function medianOf(times: number, sample: () => Promise<number | null>): Promise<number> {
  const samples: number[] = []
  while (samples.length < times) samples.push((await sample()) ?? Number.NaN)
  return median(samples)
}

/** Empty for what was not measured. */
export function formatMs(ms: number) {
  if (Number.isNaN(ms)) return ''
  return ms >= 999.5 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toPrecision(3)} ms`
}

export const formatRatio = (ratio: number) => `${ratio >= 100 ? Math.round(ratio) : ratio.toPrecision(3)}×`

/** Prints a Markdown table, with the first row as its head. */
export function printTable(rows: readonly (readonly (string | number)[])[]) {
  const [head = [], ...body] = rows
  for (const row of [head, head.map(() => '---'), ...body]) console.log(`| ${row.join(' | ')} |`)
  console.log()
}
