name: Bollard check
description: PASS or FAIL on a pull request or a push, by the safety rails of its base branch.
branding:
  icon: shield
  color: yellow

inputs:
  base:
    description: The commit to compare with. The default is the pull request's base branch, or the commit before the push.
    default: ''
  task:
    description: A file that holds the agent's task, to find acceptance criteria that it does not have.
    default: ''
  sarif:
    description: Where to write the findings as SARIF.
    default: ''
  token:
    description: Reads the pull request's reviews and commits.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # Built from the revision that the workflow names, so the checked repository cannot choose its own checker.
    - name: Build Bollard
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && node scripts/build.js
    - name: Check the change
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TASK: ${{ inputs.task }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/scripts/github-action.js"
