- id: bollard-check
  name: bollard check
  description: PASS or FAIL on the staged change, by the safety rails.
  entry: scripts/pre-commit-hook.sh
  language: script
  pass_filenames: false
  # A commit that only deletes files has none to pass, and must be checked too.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
