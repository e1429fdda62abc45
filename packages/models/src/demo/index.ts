export { DEMO_FILES } from './project.ts'
export { createDemoProvider, DEMO_MODEL, demoProvider } from './provider.ts'
export { DEMO_FORKS, DEMO_TASK } from './scripts.ts'
export { TEST_COMMAND as DEMO_CHECK } from './test-report.ts'
