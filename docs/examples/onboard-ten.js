// Ten translators start from one short briefing, instead of each carrying the planner's long context.
using planner = await agent('Read README.md and work out its audience, tone and terms.', {
  label: 'plan',
  fork: true,
})

const languages = ['ar', 'de', 'es', 'fr', 'hi', 'it', 'ja', 'ko', 'pt', 'zh']
const translations = await planner.onboard(
  languages.map((language) => ({
    prompt: `Translate README.md into README.${language}.md.`,
    label: language,
    artifacts: [`README.${language}.md`],
    fork: true,
  })),
)

await merge(planner, translations)
console.log(translations.map(({ result }) => result.artifacts[0].path).join('\n'))
