export const MONEY_PATH = 'src/money.js'

// The passages that the demo's changes replace.
export const PARSE_LINE = String.raw`  const match = /^(\d+)(?:\.(\d{1,2}))?$/.exec(text.trim())`

export const SPLIT_BODY = `  const share = Math.floor(cents / people)
  const leftover = cents - share * people
  return Array.from({ length: people }, (_, index) => (index < leftover ? share + 1 : share))`

export const FORMAT_FUNCTION = `export function formatAmount(cents) {
  const sign = cents < 0 ? '-' : ''
  return sign + '$' + (Math.abs(cents) / 100).toFixed(2)
}`

export const SHARES_TEST = 'shares add up to the whole bill'

export const testFile = (imports: string, tests: string) => `import assert from 'node:assert/strict'
import { test } from 'node:test'
${imports}

${tests}
`

export const DEMO_FILES: Record<string, string> = {
  'README.md': `# Tally

Splits a group's shared expenses, and works out who owes whom.

\`\`\`js
import { settle } from './src/ledger.js'

settle([{ paidBy: 'Ana', amount: '30.00', sharedBy: ['Ana', 'Ben', 'Cy'] }])
// ['Ben pays Ana $10.00', 'Cy pays Ana $10.00']
\`\`\`

Amounts are whole cents inside, so that no cent is ever lost. Run the tests with \`node --test\`.
`,

  'package.json': `{
  "name": "tally",
  "version": "1.0.0",
  "private": true,
  "type": "module",
  "scripts": {
    "test": "node --test"
  }
}
`,

  [MONEY_PATH]: `/** Reads an amount such as "12.50" as whole cents. */
export function parseAmount(text) {
${PARSE_LINE}
  if (!match) throw new Error('Not an amount: ' + text)
  const [, whole, fraction = ''] = match
  return Number(whole) * 100 + Number(fraction.padEnd(2, '0'))
}

/** Divides a bill into one share for each person. */
export function splitEvenly(cents, people) {
  if (people < 1) throw new Error('A bill needs someone to share it')
${SPLIT_BODY}
}

export function sum(amounts) {
  return amounts.reduce((total, cents) => total + cents, 0)
}

/** Writes cents for people to read. */
${FORMAT_FUNCTION}
`,

  'src/ledger.js': `import { formatAmount, parseAmount, splitEvenly } from './money.js'

/** What each person is owed, in cents. A debt is negative. */
export function balances(expenses) {
  const owed = new Map()
  const add = (name, cents) => owed.set(name, (owed.get(name) ?? 0) + cents)
  for (const { paidBy, amount, sharedBy } of expenses) {
    const cents = parseAmount(amount)
    add(paidBy, cents)
    splitEvenly(cents, sharedBy.length).forEach((share, index) => add(sharedBy[index], -share))
  }
  return owed
}

/** The payments that bring every balance to zero. */
export function settle(expenses) {
  const people = [...balances(expenses)].map(([name, cents]) => ({ name, cents }))
  const payments = []
  for (const debtor of people) {
    for (const creditor of people) {
      const cents = Math.min(-debtor.cents, creditor.cents)
      if (cents <= 0) continue
      debtor.cents += cents
      creditor.cents -= cents
      payments.push(debtor.name + ' pays ' + creditor.name + ' ' + formatAmount(cents))
    }
  }
  return payments
}
`,

  'test/money.test.js': testFile(
    "import { formatAmount, parseAmount, splitEvenly, sum } from '../src/money.js'",
    `test('amounts are read as cents', () => {
  assert.deepEqual(['12', '12.5', ' 0.07 '].map(parseAmount), [1200, 1250, 7])
})

test('anything else is refused', () => {
  assert.throws(() => parseAmount('twelve'), /Not an amount/)
})

test('${SHARES_TEST}', () => {
  assert.equal(sum(splitEvenly(1000, 3)), 1000)
})

test('cents are written as dollars', () => {
  assert.equal(formatAmount(1250), '$12.50')
  assert.equal(formatAmount(-7), '-$0.07')
})`,
  ),

  'test/ledger.test.js': testFile(
    "import { balances, settle } from '../src/ledger.js'",
    `const trip = [
  { paidBy: 'Ana', amount: '90.00', sharedBy: ['Ana', 'Ben', 'Cy'] },
  { paidBy: 'Ben', amount: '20.00', sharedBy: ['Ben', 'Cy'] },
]

test('whoever paid is owed the shares of the others', () => {
  assert.deepEqual(Object.fromEntries(balances(trip)), { Ana: 6000, Ben: -2000, Cy: -4000 })
})

test('settling pays off every debt', () => {
  assert.deepEqual(settle(trip), ['Ben pays Ana $20.00', 'Cy pays Ana $40.00'])
})`,
  ),
}
