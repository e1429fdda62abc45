import { counted, type Operation } from '@anabranch/core'
import { useApi } from '../data/queries.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { Pending } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { toggleOperation, useApplyToReverse } from './reverse.ts'

const MOST_LISTED = 200

export function ReverseApplyDialog({ operation }: { operation: Operation }) {
  const params = { operation: String(operation.id) }
  const { data: paths, error, refetch } = useApi('fixed', 'GET /operations/:operation/files', { params })
  const verb = operation.undone ? 'Redo' : 'Undo'
  async function submit() {
    await toggleOperation(operation)
    showToast(operation.undone ? 'It is in your folder again.' : 'It is taken out of your folder.')
  }
  return (
    <FormDialog
      title={`${verb} “${operation.label}”?`}
      description="This rewrites files in your folder. Your own edits since then are kept."
      submitLabel={paths ? `${verb} in ${counted(paths.length, 'file')}` : verb}
      ready={paths !== undefined}
      submit={submit}
      onClose={() => useApplyToReverse.setState(null, true)}
    >
      {paths ? (
        <Scroller label="Files to rewrite" className="max-h-60">
          <ul className="font-mono text-sm wrap-anywhere">
            {paths.slice(0, MOST_LISTED).map((path) => (
              <li key={path}>{revealUnseen(path)}</li>
            ))}
          </ul>
          {paths.length > MOST_LISTED && <p className="text-muted">and {paths.length - MOST_LISTED} more</p>}
        </Scroller>
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
    </FormDialog>
  )
}
