packages:
  - apps/*
  - packages/*
  - e2e

allowBuilds:
  better-sqlite3: true
  esbuild: true
