import { useEffect } from 'react'

const buttonOf = ({ target }: Event) => (target instanceof Element ? target.closest('button') : null)

function ignore(event: Event) {
  event.preventDefault()
  event.stopPropagation()
}

/**
 * Settling a file puts the next one's buttons under the pointer. This keeps the second half of a double click,
 * or a key that is held down, from pressing one of those unseen.
 */
export function useSingleClicks(): void {
  useEffect(() => {
    const listening = new AbortController()
    const options = { capture: true, signal: listening.signal }
    let pressed: Element | null = null
    function onClick(event: MouseEvent) {
      const button = buttonOf(event)
      if (event.detail > 1 && button && button !== pressed) ignore(event)
      else pressed = button
    }
    function onKeyDown(event: KeyboardEvent) {
      if (event.repeat && event.key === 'Enter' && (event.ctrlKey || event.metaKey || buttonOf(event)))
        ignore(event)
    }
    addEventListener('click', onClick, options)
    addEventListener('keydown', onKeyDown, options)
    return () => listening.abort()
  }, [])
}
