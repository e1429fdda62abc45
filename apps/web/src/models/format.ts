import type { ModelChoice, Price } from '@anabranch/core'

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const

/** "Opus 5.6" for `claude-opus-5-6`. Other models go by their id. */
export function modelName({ provider, model }: Pick<ModelChoice, 'provider' | 'model'>): string {
  if (provider === 'demo') return 'Scripted demo'
  const [, line, major, minor] = /^claude-([a-z]+)-(\d)(?:-(\d))?(?:-\d{8})?$/.exec(model) ?? []
  if (!line) return model
  return `${line.charAt(0).toUpperCase()}${line.slice(1)} ${major}${minor ? `.${minor}` : ''}`
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 })

/** "61.2k". */
export const shortCount = (count: number) => compact.format(count).replace('K', 'k')

const rate = (dollars: number) => `$${/\.\d$/.test(String(dollars)) ? dollars.toFixed(2) : dollars}`

export const priceText = (price: Price | null) =>
  price ? `${rate(price.input)} in, ${rate(price.output)} out` : 'price unknown'

/** A number field's value, or null where it is empty. */
export function numberIn(form: FormData, name: string): number | null {
  const text = String(form.get(name) ?? '').trim()
  return text === '' ? null : Number(text)
}
