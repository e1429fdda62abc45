/** Opens a run at a step or, given a branch, at its tip. Returns the parts of the inspector. */
export async function inspect(page, app, run, id) {
  await page.goto(`${app.urlOf(run)}&${id.startsWith('b') ? 'branch' : 'step'}=${id}`)
  const composer = page.getByRole('form', { name: 'Composer' })
  await composer.waitFor()
  return {
    composer,
    transcript: page.getByRole('region', { name: 'Transcript', exact: true }),
    show: (name) => page.getByRole('tab', { name }).click(),
    variant: (number) => composer.getByRole('textbox', { name: `Variant ${number}` }),
  }
}

export const branchesOf = (app, run) => app.client.call('GET /runs/:run/branches', { params: { run } })

export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

export const paste = (field, { text, png }) =>
  field.evaluate(
    (element, content) => {
      const clipboardData = new DataTransfer()
      if (content.text) clipboardData.setData('text/plain', content.text)
      if (content.png) {
        const bytes = Uint8Array.from(atob(content.png), (character) => character.charCodeAt(0))
        clipboardData.items.add(new File([bytes], 'shot.png', { type: 'image/png' }))
      }
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
    },
    { text, png },
  )
