// How specs find things in the comparison.

export const comparison = (page) => page.getByRole('table', { name: 'Comparison' })

/** `heading` is how the row's heading starts. */
export const row = (page, heading) =>
  comparison(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader').filter({ hasText: new RegExp(`^${heading}`) }) })

export const cell = (page, heading, label) => row(page, heading).locator(`[data-branch="${label}"]`)

export const compareUrl = (app, branches) =>
  `${app.urlOf(branches[0].run)}&compare=${branches.map(({ id }) => id).join(',')}`
