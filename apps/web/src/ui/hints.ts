import type { ErrorBody, Notice } from '@anabranch/core'

const RAISE = 'Raise it under the cost in the header, or with “Raise budget” on the branch’s card.'
const CHECK = 'Set one under “Change the budget, check or network” in the header.'
const ELSEWHERE = 'Under “Use this”, write its files to a new folder or download a patch.'
const PICK = 'Pick branches of this run in the graph.'

/** The server words its hints for the terminal, or for the model. These say where the page has the same. */
const HINTS: Record<string, string> = {
  'budget-reached': RAISE,
  'step-limit-reached': RAISE,
  'model-needed': 'Choose one beside the prompt, or a default under Settings.',
  'no-check': CHECK,
  'no-folder': ELSEWHERE,
  'unrelated-folder': `Nothing was changed. Put the project back in that folder. ${ELSEWHERE} If it is the project, the command line can go ahead with --force.`,
  'moved-since': 'Other operations can still be undone from History, in the footer.',
  'merge-landed': 'To decide differently, undo it in the footer and merge again.',
  'nothing-to-mend': 'Run the check in the review first.',
  'no-proposal': 'Ask an agent for one in the review.',
  'other-run': PICK,
  'too-few-branches': PICK,
  'not-in-history': 'Pick another start.',
  'not-open': 'Choose “Open in my editor” in the lane’s menu.',
  'unknown-service': 'The branch’s card lists its services.',
  'unknown-run': 'Pick another run in the header.',
  'unknown-branch': 'It may have been deleted or undone. Pick another in the graph.',
  'unknown-step': 'Its branch may have been deleted or undone. Pick another in the graph.',
  'unknown-operation': 'History, in the footer, lists what can be undone.',
  'damaged-store': 'Nothing was removed. Verify the store here, restore a backup, or delete that run.',
  'is-a-directory': 'Name a file in it.',
}

export const hintOf = ({ code, hint }: ErrorBody) => HINTS[code] ?? hint

/** A command's notices are written for the model, and go on to say what it should ask of the user. */
export const noticeText = ({ message }: Notice) =>
  message.replace(/\s*(Trying again will not help\. )?The user can allow .*/s, '')
