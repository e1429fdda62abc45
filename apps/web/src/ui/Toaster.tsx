import { CircleX, Info, X } from 'lucide-react'
import { Button, IconButton } from './Button.tsx'
import { Sentence } from './Sentence.tsx'
import { scrollByKeys } from './scroll-by-keys.ts'
import { dismissToast, useToasts } from './toasts.ts'

export function Toaster() {
  const toasts = useToasts()
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      data-toasts
      className="pointer-events-none fixed bottom-12 left-4 z-60 flex w-100 flex-col gap-2"
    >
      {toasts.map((toast) => (
        <div
          key={toast.message}
          role={toast.failed ? 'alert' : 'status'}
          className="pointer-events-auto flex animate-appear items-start gap-2 rounded-md border bg-surface p-2 pl-3 shadow-float"
        >
          {toast.failed ? (
            <CircleX className="mt-1.25 text-failed" />
          ) : (
            <Info className="mt-1.25 text-accent" />
          )}
          <div ref={scrollByKeys} className="max-h-48 min-w-0 flex-1 overflow-auto py-0.5 wrap-anywhere">
            <p>
              <Sentence text={toast.message} />
            </p>
            {toast.hint && (
              <p className="text-muted">
                <Sentence text={toast.hint} />
              </p>
            )}
          </div>
          {toast.action && (
            <Button
              size="small"
              onClick={() => {
                dismissToast(toast)
                toast.action?.run()
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(toast)} />
        </div>
      ))}
    </section>
  )
}
