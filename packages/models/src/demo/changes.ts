import { FORMAT_FUNCTION, PARSE_LINE, SHARES_TEST, SPLIT_BODY, testFile } from './project.ts'

/** What one fork prompt does to the money module. */
export interface Change {
  readonly label: string
  readonly prompt: string
  /** The function that it changes. */
  readonly target: string
  readonly plan: string
  readonly before: string
  readonly after: string
  /** Part of one line of `after`, by which a read shows that the change is already there. */
  readonly trace: string
  readonly outcome: string
  readonly test?: { readonly path: string; readonly intro: string; readonly content: string }
  /** A test that the change breaks, and why. */
  readonly breaks?: { readonly test: string; readonly because: string }
}

const importing = (name: string) => `import { ${name} } from '../src/money.js'`

/** The first two merge cleanly, the third conflicts with the second, and the last fails its tests. */
export const CHANGES: readonly Change[] = [
  {
    label: 'thousands',
    prompt: 'Accept amounts with thousands separators, like 1,250.00.',
    target: 'parseAmount',
    plan: 'I will drop a comma only where three digits follow it, so that `12,50` is still refused.',
    before: PARSE_LINE,
    after: String.raw`  const digits = text.trim().replace(/(?<=\d),(?=\d{3}\b)/g, '')
  const match = /^(\d+)(?:\.(\d{1,2}))?$/.exec(digits)`,
    trace: '.exec(digits)',
    outcome: '`parseAmount` accepts thousands separators, and still refuses a misplaced comma.',
    test: {
      path: 'test/thousands.test.js',
      intro: 'Next come tests for a comma in the right place and in the wrong one.',
      content: testFile(
        importing('parseAmount'),
        `test('thousands separators are accepted', () => {
  assert.equal(parseAmount('1,250.00'), 125000)
  assert.equal(parseAmount('1,000,000'), 100000000)
})

test('a misplaced comma is refused', () => {
  assert.throws(() => parseAmount('12,50'), /Not an amount/)
})`,
      ),
    },
  },
  {
    label: 'currencies',
    prompt: 'Show euros and pounds too, using a small table of symbols.',
    target: 'formatAmount',
    plan: 'I will add a `currency` argument that defaults to dollars, so that no caller has to change.',
    before: FORMAT_FUNCTION,
    after: `export function formatAmount(cents, currency = 'USD') {
  const symbol = { USD: '$', EUR: '€', GBP: '£' }[currency]
  if (!symbol) throw new RangeError('Unknown currency: ' + currency)
  const sign = cents < 0 ? '-' : ''
  return sign + symbol + (Math.abs(cents) / 100).toFixed(2)
}`,
    trace: 'Unknown currency',
    outcome: '`formatAmount` writes dollars, euros and pounds from a table of symbols.',
    test: {
      path: 'test/currencies.test.js',
      intro: 'Next come tests for the new symbols, and for a currency that is not in the table.',
      content: testFile(
        importing('formatAmount'),
        `test('euros and pounds have their own symbols', () => {
  assert.equal(formatAmount(1250, 'EUR'), '€12.50')
  assert.equal(formatAmount(-300, 'GBP'), '-£3.00')
})

test('an unknown currency is refused', () => {
  assert.throws(() => formatAmount(100, 'doubloons'), RangeError)
})`,
      ),
    },
  },
  {
    label: 'intl',
    prompt: 'Show other currencies by formatting with Intl.NumberFormat.',
    target: 'formatAmount',
    plan: '`Intl.NumberFormat` knows the symbols and places the sign, so it can replace the whole body.',
    before: FORMAT_FUNCTION,
    after: `export function formatAmount(cents, currency = 'USD') {
  const format = new Intl.NumberFormat('en-US', { style: 'currency', currency })
  return format.format(cents / 100)
}`,
    trace: 'new Intl.NumberFormat',
    outcome: '`formatAmount` writes any currency through `Intl.NumberFormat`.',
    test: {
      path: 'test/intl.test.js',
      intro: 'Next comes a test with a currency other than dollars.',
      content: testFile(
        importing('formatAmount'),
        `test('a currency code picks the symbol', () => {
  assert.equal(formatAmount(999, 'EUR'), '€9.99')
})`,
      ),
    },
  },
  {
    label: 'rounding',
    prompt: 'Simplify splitEvenly by giving everyone the same rounded share.',
    target: 'splitEvenly',
    plan: 'With one rounded share for everyone, three lines become one.',
    before: SPLIT_BODY,
    after: '  return Array(people).fill(Math.round(cents / people))',
    trace: '.fill(Math.round(',
    outcome: '`splitEvenly` gives everyone the same rounded share.',
    breaks: {
      test: SHARES_TEST,
      because: 'Equal shares lose money: $10.00 among three people comes to $9.99. Do not merge this.',
    },
  },
]
