import { counted, describeSetupFile, type Step, type TranscriptEntry } from '@anabranch/core'
import { PlainText } from '../diff/PlainText.tsx'
import { Fold } from '../ui/Fold.tsx'

/** What the agent was given at a step beside its own words: a briefing, and files of the project's set-up. */
export function StepContext({ step, entry }: { step: Step; entry: TranscriptEntry | undefined }) {
  const files = [
    ...(entry?.setup ?? []).map((file) => `${file.path}: ${describeSetupFile(file)}`),
    ...(step.detail.loaded ?? []),
  ]
  return (
    <>
      {entry?.briefing && (
        <Fold id={`${step.id}.briefing`} label="What Anabranch added">
          <PlainText text={entry.briefing} prose />
        </Fold>
      )}
      {files.length > 0 && (
        <Fold id={`${step.id}.loaded`} label={`${counted(files.length, 'file')} of instructions`}>
          <PlainText text={files.join('\n')} prose />
        </Fold>
      )}
    </>
  )
}
