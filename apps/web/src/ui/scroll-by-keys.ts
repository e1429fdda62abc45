const CONTROLS = 'a[href], :is(button, input, select, textarea):enabled, [tabindex="0"]'

/** A ref for a box that may overflow. While it does and holds no control, it takes the focus, so that keys scroll it. */
export function scrollByKeys(box: HTMLElement | null) {
  if (!box) return
  const observer = new ResizeObserver(() => {
    if (box.scrollHeight > box.clientHeight && !box.querySelector(CONTROLS)) box.tabIndex = 0
    else if (box.tabIndex === 0) box.tabIndex = -1
  })
  observer.observe(box)
  return () => observer.disconnect()
}
