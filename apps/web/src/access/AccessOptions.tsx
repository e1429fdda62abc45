import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { Checkbox, Field, TextArea, TextInput } from '../ui/fields.tsx'
import { Popover } from '../ui/Popover.tsx'
import { type AccessValues, summarize } from './access-values.ts'

const CODE = 'not-placeholder-shown:font-mono not-placeholder-shown:text-sm'

interface AccessProps {
  /** Whose setup command to show and suggest. */
  project: string | null
  values?: AccessValues
  onChange(values: AccessValues): void
}

/** The setup command, the allowed hosts and the secrets, behind one button. */
export function AccessOptions({ project, values = {}, onChange }: AccessProps) {
  const known = useApi('fresh', 'GET /projects/setup', project === null ? null : { query: { project } }).data
  const setup = values.setup ?? known?.command ?? ''
  const suggested = setup === '' && known?.suggested
  const change = (part: AccessValues) => onChange({ ...values, ...part })
  const text = (name: Exclude<keyof AccessValues, 'registries'>) => ({
    spellCheck: false,
    className: CODE,
    value: values[name] ?? '',
    onChange: (typed: string) => change({ [name]: typed }),
  })
  const summary = summarize({ ...values, setup })
  const trigger = (
    <button type="button" className="min-w-0 truncate text-muted hover:text-ink">
      {summary ? `Access: ${summary}` : 'Setup and access'}
    </button>
  )
  return (
    <Popover label="Setup and access" align="end" trigger={trigger} className="flex w-96 flex-col gap-3 p-3">
      <Field
        label="Setup command"
        hint={
          <>
            Runs when a merge or an update changes a dependency manifest.{' '}
            {suggested && (
              <Button
                variant="link"
                className="text-left whitespace-normal!"
                onClick={() => change({ setup: suggested })}
              >
                Use {suggested}
              </Button>
            )}
          </>
        }
      >
        <TextInput {...text('setup')} value={setup} />
      </Field>
      <Field label="Allowed hosts">
        <TextInput placeholder="Such as api.example.com *.example.org" {...text('hosts')} />
      </Field>
      <Checkbox checked={values.registries ?? false} onChange={(registries) => change({ registries })}>
        Allow package registries
      </Checkbox>
      <Field
        label="Variables to pass"
        hint="Names alone. The values are the server's, and are masked in output."
      >
        <TextInput {...text('env')} />
      </Field>
      <Field
        label="Hidden files"
        hint="One glob a line. Their values are masked, but commands can still read them."
      >
        <TextArea placeholder="Such as .env" {...text('hide')} className={`max-h-24 ${CODE}`} />
      </Field>
      <Field label="Container image" hint="Commands then run in it, with Docker or Podman.">
        <TextInput placeholder="Such as node:22" {...text('image')} />
      </Field>
    </Popover>
  )
}
