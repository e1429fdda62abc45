// A run of some 300 steps with long paths, made by the real tools under a scripted model.
import { call, say, scripted } from '@anabranch/testkit'

const SRC = 'packages/billing/src'
export const TOTALS = `${SRC}/invoice/totals.ts`
const ROUNDING = `${SRC}/tax/rounding.ts`
const ALLOCATE = `${SRC}/refunds/allocate.ts`
const MONEY = `${SRC}/money.ts`

const inFolder = (folder, names) => names.split(' ').map((name) => `${SRC}/${folder}/${name}.ts`)
const TAX = inFolder('tax', 'rates regions exemptions rounding categories reverse-charge vat-numbers summary')
const REFUNDS = inFolder('refunds', 'allocate partial credit-note reasons approval-policy ledger')
const INVOICE = inFolder('invoice', 'totals numbering render-pdf line-items due-dates')
const REPORTS = inFolder('reports/monthly', 'tax-by-region refund-summary export-csv reconciliation')

const END = '// end\n'
const linesOf = (name, count, from = 0) =>
  Array.from({ length: count }, (_, index) => `let ${name}${from + index} = toCents()\n`).join('')

const GOOD_ROWS = `  const lines = order.lines.map(round)
  return {
    rows: lines,`
const BAD_ROWS = `  const lines = groupByRate(order.lines)
  const rows = lines.map(toRow)
  return {
    rows,`

const files = {
  ...Object.fromEntries(
    [...TAX, ...REFUNDS, ...INVOICE, ...REPORTS, MONEY].map((path) => [path, linesOf('v', 44)]),
  ),
  [TOTALS]: `import { round, sum } from '../money.ts'

export function totals(order: Order) {
${GOOD_ROWS}
    total: sum(lines),
    currency: order.currency,
  }
}
${END}`,
  'scripts/test.sh': `if grep -q groupByRate ${TOTALS}; then echo 'Tests  4 failed | 208 passed'; exit 1; fi
echo 'Tests  212 passed'
`,
}

let edits = 0
const replaced = new Map()
const read = (path) => call('read_file', { path })
const grep = (pattern) => call('grep', { pattern })
const bash = (command) => call('bash', { command })
const replace = (path, old_string, new_string) => call('edit_file', { path, old_string, new_string })
/** Puts `count` new lines in place of a few that no other edit has touched. */
function add(path, count) {
  const added = linesOf(`step${edits++}x`, count)
  if (path === TOTALS) return replace(path, END, added + END)
  const [from, removed] = [replaced.get(path) ?? 0, 1 + (count % 3)]
  replaced.set(path, from + removed)
  return replace(path, linesOf('v', removed, from), added)
}
const TEST = bash('sh scripts/test.sh billing')
const study = (paths) => [grep('toCents'), ...paths.map(read), grep('round\\(')]
const change = (paths) => paths.map((path, index) => add(path, 2 + ((index * 17 + path.length) % 40)))

export const TASK =
  'Refunds round the wrong way when an order has several tax rates. Find out why, and fix it without changing the invoice format.'

const turns = {
  [TASK]: [
    ...study(TAX),
    TEST,
    ...study(REFUNDS),
    [say('Each line is rounded before it is summed, so I will round once, at the end.'), add(ROUNDING, 14)],
    ...change([...TAX, ...REFUNDS]),
    TEST,
    'Tax is now rounded once for each rate, and the tests pass.',
  ],
  'Do the same in the monthly reports.': [
    ...study([...REPORTS, ...TAX]),
    ...change([...REPORTS, ...REPORTS]),
    TEST,
    ...study(INVOICE),
    ...change([...REPORTS, ...INVOICE.slice(1)]),
    TEST,
    'The reports use the same rounding.',
  ],
  'Credit notes are still a cent off when a refund is split over three payments. Look at the ledger too.': [
    ...study([...REFUNDS, ...INVOICE]),
    ...change([...REFUNDS, ...TAX.slice(0, 3)]),
    TEST,
    ...study([...REPORTS, ...REFUNDS]),
    ...change([...REFUNDS, ROUNDING, MONEY]),
    TEST,
    'Credit notes add up now.',
  ],
  'Now make the totals agree with the refunds.': [
    ...study([...INVOICE, ...TAX]),
    add(ROUNDING, 14),
    add(ALLOCATE, 8),
    TEST,
    replace(TOTALS, GOOD_ROWS, BAD_ROWS),
    TEST,
    ...[3, 9, 2, 12, 5, 7].flatMap((count) => [read(TOTALS), add(TOTALS, count), TEST]),
    call('finish', {
      verdict: 'failed',
      summary:
        'Four invoice tests still fail: grouping the lines by tax rate changes the rows of the invoice.',
    }),
  ],
}

const IDEAS = {
  'largest remainder': 'Give the odd cent to the largest remainder.',
  'integer cents': 'Use integer cents all the way through.',
  "banker's rounding": 'Round halves to even.',
  'last line absorbs': 'Let the last line take the difference.',
  'decimal type': 'Try a decimal type.',
  'per-rate refunds': 'Refund each tax rate by itself.',
  'store the split': 'Store the split when the order is paid.',
}

const tryIdea = (label, index) => [
  read(ALLOCATE),
  ...change([ALLOCATE, MONEY, ROUNDING].slice(0, 1 + (index % 3))),
  TEST,
  index === 3
    ? call('finish', { verdict: 'blocked', summary: 'May the last line differ from the price on the order?' })
    : `Refunds add up with ${label}, and the invoice is untouched.`,
]

export const longRunOptions = {
  files,
  respond: scripted({
    ...turns,
    'review comments': ['I will keep one row for each line.'],
    ...Object.fromEntries(
      Object.entries(IDEAS).map(([label, prompt], index) => [prompt, tryIdea(label, index)]),
    ),
  }),
}

/** Records the run in an app that was started with `longRunOptions`. */
export async function recordLongRun(app) {
  let root = await app.run(TASK, { label: 'refund rounding', title: 'Fix the rounding of refunds' })
  for (const prompt of Object.keys(turns).slice(1)) {
    await app.client.call('POST /branches/:branch/send', { params: { branch: root.id }, body: { prompt } })
    root = await app.rest(root)
  }
  const steps = await app.log(root.id)
  const lastPassing = steps.findLast(({ detail }) => detail.work?.tests?.failed === 0)
  const breaking = steps.find(({ depth, detail }) => depth > lastPassing.depth && detail.changes)
  const ideas = Object.entries(IDEAS).map(([label, prompt]) => ({ label, prompt }))
  let forked = 0
  /** Forks the last passing test until the run has this many lanes, eight at most. */
  function growTo(lanes) {
    const more = ideas.slice(forked, lanes - 1)
    forked = lanes - 1
    return app.fork(lastPassing.id, more)
  }
  return { root, steps, lastPassing, breaking, growTo }
}
